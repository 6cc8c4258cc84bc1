# Most manifests lack these, and nearly every bundle carries them.
$rare: [LabelSelectorRequirement, ManagedFieldsEntry, OwnerReference]
