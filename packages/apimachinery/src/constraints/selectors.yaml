LabelSelector:
  matchLabels: { rule: labels }
LabelSelectorRequirement:
  key: { rule: qualifiedName }
  operator: { enum: [In, NotIn, Exists, DoesNotExist] }
  values: { each: selectorValue }
