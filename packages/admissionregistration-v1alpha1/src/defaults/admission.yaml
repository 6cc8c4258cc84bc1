ParamRef:
  parameterNotFoundAction: Deny
