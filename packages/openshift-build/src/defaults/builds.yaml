BuildConfigSpec:
  runPolicy: Serial
