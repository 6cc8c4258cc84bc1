TagReferencePolicy:
  type: Source
