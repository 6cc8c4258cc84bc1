# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
FlowSchemaSpec: { values: [matchingPrecedence] }
LimitedPriorityLevelConfiguration: { values: [limitResponse] }
QueuingConfiguration: { values: [handSize, queueLengthLimit, queues] }
ResourcePolicyRule: { values: [clusterScope] }
