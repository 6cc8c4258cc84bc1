# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
Action: { values: [isNonResourceURL] }
LocalResourceAccessReview: { values: [isNonResourceURL] }
LocalSubjectAccessReview: { values: [isNonResourceURL] }
ResourceAccessReview: { values: [isNonResourceURL] }
SubjectAccessReview: { values: [isNonResourceURL] }
