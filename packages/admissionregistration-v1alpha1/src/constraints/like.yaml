$like: admissionregistration-v1
ParamRef:
  # Only this version has a default.
  parameterNotFoundAction: { empty: false }
