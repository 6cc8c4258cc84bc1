Project:
  $name: projectName
  # The server replaces it on a create.
  status: { level: decode }
ProjectRequest:
  $name: projectName
