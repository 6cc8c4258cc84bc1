# Hover text and `explain` for every field, written from what the controller does. `$type` describes the type itself.

# Security rules

NvSecurityRule:
  $type: What one group of workloads in this namespace may connect to, run and change.
  spec: &securitySpec The group, and its network, process and file rules.
NvClusterSecurityRule:
  $type: An NvSecurityRule whose group is not tied to one namespace.
  spec: *securitySpec
NvSecurityRuleSpec:
  dlp: The data loss prevention sensors that inspect the group's traffic.
  egress: Rules for the connections that the group makes.
  file: The files that are watched or protected in the group's containers.
  ingress: Rules for the connections that reach the group.
  process: The programs that may or may not run in the group's containers.
  process_profile: How strictly the process and file rules are applied.
  response: What NeuVector does by itself when an event concerns the group.
  target: The group that these rules protect.
  waf: The web application firewall sensors that inspect the group's traffic.
SecurityTarget:
  policymode: For a learned group. Discover learns rules from its traffic, Monitor reports what breaks them, and Protect blocks that.
  selector: The group's name and members.
GroupSelector: &group
  comment: &comment A note for people, which the console shows.
  criteria: What makes a workload or an address a member.
  name: The group's name. NeuVector calls a learned group nv.SERVICE.NAMESPACE.
PeerSelector: &peer
  <<: *group
  name_referral: Takes the criteria from the NvGroupDefinition of this name, and not from here.
  original_name: The controller overwrites it with `name`, so leave it out.
TargetSelector:
  <<: *peer
  grp_band_width: With mon_metric, the megabits a second above which an event is raised. 0 sets no limit.
  grp_sess_cur: With mon_metric, the number of open sessions above which an event is raised. 0 sets no limit.
  grp_sess_rate: With mon_metric, the new sessions a second above which an event is raised. 0 sets no limit.
  mon_metric: Whether the group's sessions and bandwidth are watched.
GroupCriterion:
  key: What is compared, such as service, domain (the namespace), image, node or address. Any other key is a label's.
  op: How it is compared. One of =, !=, contains, prefix, regex and !regex.
  value: What it is compared with.
NetworkRule:
  action: Whether the connections are let through.
  applications: The protocols that the rule covers, as NeuVector recognises them in the traffic, such as HTTP or Redis. Or any.
  name: A name that no other network rule of this object has.
  ports: The ports that the rule covers, such as "tcp/80,udp/5000-5010", "icmp" or "any".
  priority: Orders the rules that custom resources make, since the first rule that matches decides.
  selector: The group at the other end.
ProcessProfile:
  baseline: With zero-drift, only programs that came with the image may run. With basic, the rules alone decide.
  mode: The mode of the process and file rules, where it differs from that of the network rules.
ProcessRule:
  action: Whether the program may run.
  allow_update: Whether the program may still run after its file has changed.
  name: The process's name, or * for any at the path.
  path: The program's absolute path. A * stands for the rest of it.
FileRule:
  app: With block_access, the programs that may still reach the files.
  behavior: monitor_change reports a change to the files. block_access denies them to every program that is not listed.
  filter: The files' absolute path, in which * is a wildcard.
  recursive: Whether the folders below are covered too.
DlpGroup: &sensors
  settings: The sensors, and what a match leads to.
  status: Whether the sensors are switched on for the group.
WafGroup: *sensors
DlpSetting: &setting
  action: allow reports a match. deny also blocks the traffic, in Protect mode.
  name: The sensor's name.
WafSetting: *setting

NvGroupDefinition:
  $type: Defines a group once, so that security rules can refer to it by name.
  spec: The group. Its name must be the object's.
NvGroupDefinitionSpec:
  selector: The group's name and members.

# Responses

NvResponseRuleSecurityRule:
  $type: What NeuVector does by itself when an event occurs, in any group.
  spec: The response rule.
NvResponseRuleSecurityRuleSpec:
  rule: The event, and the response to it.
ResponseRule: &response
  actions: quarantine cuts the container off the network, suppress-log drops the event, and webhook sends it on.
  comment: *comment
  conditions: What must all hold of the event.
  disable: Keeps the rule without applying it.
  event: The category of event that the rule is for.
  policy_name: The policy that the rule joins.
  webhooks: The names of the webhooks to call, from NeuVector's settings.
GroupResponseRule: *response
ResponseCondition:
  type: What is looked at, such as the event's name or level, or a count of vulnerabilities.
  value: The value that it must have or, for a count, reach.

# Sensors

NvDlpSecurityRule:
  $type: A data loss prevention sensor, which looks for sensitive data in the traffic of the groups that use it.
  spec: &sensorSpec The sensor.
NvWafSecurityRule:
  $type: A web application firewall sensor, which looks for attacks in the traffic of the groups that use it.
  spec: *sensorSpec
NvDlpSecurityRuleSpec: &holder
  sensor: The sensor's name, and what it looks for.
NvWafSecurityRuleSpec: *holder
DlpSensor: &sensor
  comment: *comment
  name: The name by which groups use the sensor. It must be the object's.
  rules: What the sensor looks for. One rule that matches is enough.
WafSensor: *sensor
DlpRule: &rule
  name: The rule's name, which events show.
  patterns: What must all hold of the traffic for the rule to match.
WafRule: *rule
DlpPattern: &pattern
  context: The part of the traffic that is searched.
  key: Always "pattern".
  op: regex holds if the expression is found, and !regex if it is not.
  value: A regular expression, in PCRE's syntax.
WafPattern: *pattern

# Admission control

NvAdmissionControlSecurityRule:
  $type: NeuVector's admission control, which refuses workloads by their images and settings. It is named local, or fed in a federation.
  spec: The settings and the rules.
NvAdmissionControlSecurityRuleSpec:
  config: Switches admission control on, and says how it acts.
  rules: Which workloads are allowed or denied. Rules that allow are tried first.
AdmissionConfig:
  client_mode: Whether the API server reaches NeuVector's webhook through a Service or by a URL.
  enable: Whether admission control is on.
  mode: monitor reports a denied workload, and protect refuses it.
AdmissionRule:
  action: Whether a workload that matches is allowed or denied.
  comment: *comment
  containers: The lists of a pod's containers that the rule looks at. Only `containers` if unset.
  conversion_id_ref: The ID of the rule that this one was exported from, for tools that convert rules.
  criteria: What must hold of a workload for the rule to match.
  disabled: Keeps the rule without applying it.
  id: The ID of one of NeuVector's default rules, to switch that one on or off. Leave it out for a rule of your own.
  rule_mode: For a rule that denies, a mode of its own. If empty, that of `config` applies.
AdmissionCriterion:
  name: What is looked at, such as imageRegistry, runAsRoot or cveHighCount.
  op: How it is compared, such as =, >= or containsAny. Each name has operators of its own.
  path: For a customPath criterion, the field that is looked at.
  sub_criteria: Narrow a count of vulnerabilities, or list resource limits.
  template_kind: For a customPath criterion, the kind of template that the path starts from.
  type: Set only for the special criteria customPath and saBindRiskyRole.
  value: What it is compared with. Commas separate the items of a list.
  value_type: For a customPath criterion, the type of the field's value.
AdmissionSubCriterion:
  name: What is looked at, such as publishDays or memoryLimit.
  op: How it is compared.
  value: What it is compared with.

# Scanning

NvVulnerabilityProfile:
  $type: The vulnerabilities that scans leave out of their results. It is named default.
  spec: The profile.
NvVulnerabilityProfileSpec:
  profile: The vulnerabilities that are accepted.
VulnerabilityProfile:
  entries: One for each accepted vulnerability.
VulnerabilityEntry:
  comment: Why it is accepted.
  days: For the two names that stand for recent vulnerabilities, how many days after publication they are accepted.
  domains: The namespaces in which it is accepted. All of them if unset.
  images: The images in which it is accepted. All of them if unset.
  name: A vulnerability such as CVE-2024-3094, or _RecentVuln or _RecentVulnWithoutFix for all recent ones.
NvComplianceProfile:
  $type: Which regulations each compliance check counts towards. It is named default.
  spec: The profile.
NvComplianceProfileSpec:
  templates: The checks whose regulations differ from NeuVector's own list.
ComplianceTemplates:
  disable_system: Leaves the platform's own containers out of compliance reports.
  entries: One for each check.
ComplianceEntry:
  tags: The regulations that the check counts towards, such as PCI, GDPR, HIPAA or NIST.
  test_number: The check's number in its benchmark, such as K.1.2.3.
