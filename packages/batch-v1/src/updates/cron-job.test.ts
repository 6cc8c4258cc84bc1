import { CronJob } from "@kubekinds/batch-v1/updates";
import { updateTable } from "@kubekinds/testing";
import { cronJob } from "../../test/jobs.js";

const zoned = { "spec.schedule": "CRON_TZ=UTC 0 3 * * *" };
const suspended = { "spec.suspend": true };

updateTable(CronJob, cronJob, [
  ["its Job's template can change", {}, { "spec.jobTemplate.spec.template.spec.containers.0.image": "report:2" }, []],
  [
    "a schedule may go on naming its zone",
    zoned,
    { "spec.schedule": "TZ=UTC 0 4 * * *" },
    ["warning invalid spec.schedule"],
  ],
  ["if the rest is sound", zoned, { "spec.schedule": "TZ=UTC 0 44 * * *" }, ["invalid spec.schedule"]],
  ["but not beside timeZone", zoned, { "spec.timeZone": "Etc/UTC" }, ["invalid spec.schedule"]],
  ["and may not start to", {}, zoned, ["invalid spec.schedule"]],
  ["an unknown time zone may stay", { "spec.timeZone": "Mars/Olympus" }, suspended, ["warning invalid spec.timeZone"]],
  ["so may a long name", { "metadata.name": "a".repeat(60) }, suspended, ["warning too-long metadata.name"]],
]);
