# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
Parameter: { values: [required] }
TemplateInstanceObject: { values: [ref] }
