ConfigMap:
  data: { keys: configKey }
  binaryData: { keys: configKey }
Secret:
  data: { secret: true }
  stringData: { secret: true }
