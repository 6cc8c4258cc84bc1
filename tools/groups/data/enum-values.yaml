# Swagger files have no enums, so a refresh carries the known values forward. These are the values that a release
# introduced, by package, type and field.
"1.35":
  core-v1:
    Toleration.operator: [Gt, Lt]
