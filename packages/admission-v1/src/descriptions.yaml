# Hover text and `explain` for every field. `$type` describes the type itself.
AdmissionReview:
  $type: What the API server and an admission webhook send each other. The server fills in `request`, and the webhook `response`.
  request: The operation that the server asks about.
  response: The webhook's answer.
AdmissionRequest:
  uid: Names this call. The response must repeat it.
  kind: The type of `object`, in the version that the webhook asked for.
  resource: The collection that the operation is on, in that version.
  subResource: The part that the operation is on, such as status or scale.
  requestKind: The type that the client sent, before the server converted it.
  requestResource: The collection that the client addressed.
  requestSubResource: The part that the client addressed.
  name: The object's name. It is absent while the server has yet to generate one.
  namespace: The object's namespace, if it has one.
  operation: What the client is doing.
  userInfo: Who the client is.
  object: The object as it would be stored, with its defaults. Null for a delete.
  oldObject: The stored object, for an update or a delete. Otherwise null.
  dryRun: True if nothing will be stored, so the webhook must change nothing either.
  options: The operation's options, such as CreateOptions.
AdmissionResponse:
  uid: The request's uid.
  allowed: Whether the operation may go on.
  status: For a refusal, the message and the HTTP code that the client gets.
  patch: For a mutating webhook, a JSON patch of the object, in base64.
  patchType: Must be set exactly when `patch` is.
  auditAnnotations: Added to the request's audit event, under the webhook's name.
  warnings: Shown to the client, whether or not the operation is allowed.
