StorageVersion:
  $name: groupAndResource
