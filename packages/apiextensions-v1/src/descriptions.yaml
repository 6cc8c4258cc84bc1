# Hover text and `explain` for the types that no npm package documents. `$type` describes the type itself.
ConversionReview:
  $type: What the API server and a CRD's conversion webhook send each other. The server fills in `request`, and the webhook `response`.
  request: The objects to convert.
  response: The webhook's answer.
ConversionRequest:
  uid: Names this call. The response must repeat it.
  desiredAPIVersion: The group and version to convert to, such as example.com/v2.
  objects: The custom resources, each in the version that it has now.
ConversionResponse:
  uid: The request's uid.
  convertedObjects: The objects in the desired version, in the same order. Of their metadata, only labels and annotations may change.
  result: Its status must be "Success". Otherwise the client gets its message.
CustomResourceValidation:
  openAPIV3Schema: The schema by which objects of this version are pruned, defaulted and checked.
ExternalDocumentation:
  description: What the linked page is about.
  url: The page's address.
