StatefulSetSpec:
  # Only with the gate StatefulSetAutoDeletePVC, in 1.31.
  persistentVolumeClaimRetentionPolicy: conditional
StatefulSetUpdateStrategy:
  type: computed
