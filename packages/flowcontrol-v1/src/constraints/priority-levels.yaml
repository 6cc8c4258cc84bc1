PriorityLevelConfiguration:
  spec: { required: true }
PriorityLevelConfigurationSpec:
  type: { enum: [Limited, Exempt] }
ExemptPriorityLevelConfiguration:
  nominalConcurrencyShares: { min: 0 }
  lendablePercent: { min: 0, max: 100 }
LimitedPriorityLevelConfiguration:
  nominalConcurrencyShares: { min: 0 }
  lendablePercent: { min: 0, max: 100 }
  borrowingLimitPercent: { min: 0 }
  limitResponse: { required: true }
LimitResponse:
  type: { enum: [Queue, Reject] }
# 0 stands for the default.
QueuingConfiguration:
  queues: { min: 0, max: 10000000 }
  handSize: { min: 0 }
  queueLengthLimit: { min: 0 }
