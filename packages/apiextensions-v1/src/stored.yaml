CustomResourceDefinitionSpec:
  conversion: computed
  names:
    listKind: computed
    singular: computed
