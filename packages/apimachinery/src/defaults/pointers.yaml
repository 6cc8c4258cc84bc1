# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
APIGroup: { values: [preferredVersion] }
Condition: { values: [observedGeneration] }
DeleteOptions: { pointers: [propagationPolicy] }
ObjectMeta: { values: [generation] }
Preconditions: { pointers: [resourceVersion, uid] }
Status: { values: [code] }
StatusDetails: { values: [retryAfterSeconds] }
