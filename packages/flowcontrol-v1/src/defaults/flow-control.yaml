ExemptPriorityLevelConfiguration:
  lendablePercent: 0
  nominalConcurrencyShares: 0
FlowSchemaSpec:
  matchingPrecedence: 1000
LimitedPriorityLevelConfiguration:
  lendablePercent: 0
  nominalConcurrencyShares: 30
QueuingConfiguration:
  handSize: 8
  queueLengthLimit: 50
  queues: 64
