GroupResource:
  # The core group has no name.
  group: { required: false }
$alone: { ObjectMeta: verifyAnyMetadata, OwnerReference: verifyOwner }
