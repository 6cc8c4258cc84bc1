# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
PodGroupResourceClaim: { pointers: [resourceClaimName, resourceClaimTemplateName] }
PodGroupResourceClaimStatus: { pointers: [resourceClaimName] }
PodGroupSpec: { pointers: [disruptionMode] }
PodGroupTemplate: { pointers: [disruptionMode] }
