AdmissionResponse:
  # An absent value refuses the operation.
  allowed: { required: false }
