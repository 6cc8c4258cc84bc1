import { CronJob } from "@kubekinds/batch-v1";
import { ruleTable } from "@kubekinds/testing";
import { cronJob } from "../../test/jobs.js";

const VALID = [
  "*/5 0-23/2 1,15 * ?",
  "59 23 31 DEC sat",
  "0 0 30 feb Mon-Fri",
  "5/90 +1 01 1-jun 0",
  " *\t*  * * *\n",
  "1,,2, , *-5 ?/2 *",
  "@midnight",
  "@every 1h30m",
  "@every -.5s",
  "@every 0",
  "@every 2562047h",
];
const INVALID = [
  "* * * *",
  "0 * * * * *",
  " ",
  "60 * * * *",
  "* 24 * * *",
  "* * 0 * *",
  "* * * 13 *",
  "* * * * 7",
  "* * * * fri-sun",
  "* * * january *",
  "* * L * *",
  "* * * * 1#2",
  "H * * * *",
  "*/0 * * * *",
  "*/ * * * *",
  "*/2/2 * * * *",
  "1-2-3 * * * *",
  "5-* * * * *",
  "-1 * * * *",
  "*/9223372036854775808 * * * *",
  "CRON_TZ=UTC 0 3 * * *",
  "@reboot",
  "@Daily",
  "@daily ",
  "@every 1d",
  "@every 5",
  "@every 2562048h",
];

type Row = [string, Record<string, unknown>, string[]];

ruleTable(CronJob, cronJob, [
  ...VALID.map((text): Row => [`takes ${JSON.stringify(text)}`, { "spec.schedule": text }, []]),
  ...INVALID.map(
    (text): Row => [`refuses ${JSON.stringify(text)}`, { "spec.schedule": text }, ["invalid spec.schedule"]],
  ),
]);
