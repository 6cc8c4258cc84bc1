packages:
  - packages/*
  - tools/*
  - examples
  - test

# esbuild's binary comes as an optional dependency, so its install script has nothing to do.
ignoredBuiltDependencies:
  - esbuild
