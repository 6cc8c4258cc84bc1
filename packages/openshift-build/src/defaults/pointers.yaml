# The fields that Go declares against the API conventions. The server keeps a pointer's zero value, and no other.
BuildConfigSpec: { values: [output, postCommit, resources, source] }
BuildConfigStatus: { values: [lastVersion] }
BuildLogOptions: { values: [follow, insecureSkipTLSVerifyBackend, nowait, previous, timestamps] }
BuildSource: { pointers: [dockerfile] }
BuildSpec: { values: [output, postCommit, resources, source] }
BuildStatus: { values: [cancelled, duration, output] }
CommonSpec: { values: [output, postCommit, resources, source] }
CustomBuildStrategy: { values: [exposeDockerSocket, forcePull] }
DockerBuildStrategy: { pointers: [imageOptimizationPolicy], values: [forcePull, noCache] }
GitBuildSource: { pointers: [httpProxy, httpsProxy, noProxy] }
GitInfo: { pointers: [httpProxy, httpsProxy, noProxy], values: [author, committer] }
GitRefInfo: { pointers: [httpProxy, httpsProxy, noProxy], values: [author, committer] }
GitSourceRevision: { values: [author, committer] }
ImageChangeTrigger: { values: [paused] }
ImageChangeTriggerStatus: { values: [from] }
ProxyConfig: { pointers: [httpProxy, httpsProxy, noProxy] }
SourceBuildStrategy: { values: [forcePull] }
StageInfo: { values: [durationMilliseconds] }
StepInfo: { values: [durationMilliseconds] }
WebHookTrigger: { values: [allowEnv] }
