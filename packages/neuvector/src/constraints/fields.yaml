# NeuVector reads these numbers as unsigned, and refuses an object in which one is negative.
TargetSelector:
  grp_band_width: { min: 0, max: 4294967295 }
  grp_sess_cur: { min: 0, max: 4294967295 }
  grp_sess_rate: { min: 0, max: 4294967295 }
AdmissionRule:
  id: { min: 0, max: 4294967295 }
VulnerabilityEntry:
  days: { min: 0 }
  name: { rule: vulnerabilityName }
  domains: { each: balancedPattern }
  images: { each: imageFilter }

NetworkRule:
  applications: { rule: applicationList }
  ports: { rule: portList }
  priority: { min: 0, max: 100 }
DlpSetting:
  name: { rule: dlpSensorName }
WafSetting:
  name: { rule: wafSensorName }
DlpSensor:
  comment: { maxSize: 256 }
  name: { rule: dlpSensorName }
WafSensor:
  comment: { maxSize: 256 }
  name: { rule: wafSensorName }
DlpRule:
  name: { rule: objectName, maxSize: 256 }
  patterns: { rule: patternList, maxSize: 16 }
WafRule:
  name: { rule: objectName, maxSize: 256 }
  patterns: { rule: patternList, maxSize: 16 }
DlpPattern:
  value: { rule: sensorPattern, maxSize: 512 }
WafPattern:
  value: { rule: wafPattern, maxSize: 512 }
