import { CronJob } from "@kubekinds/batch-v1";
import { ruleTable } from "@kubekinds/testing";
import { cronJob } from "../../test/jobs.js";

const VALID = [
  "UTC",
  "Etc/GMT+5",
  "Europe/Kyiv",
  "US/Eastern",
  "America/Argentina/Buenos_Aires",
  "EST5EDT",
  "posix/UTC",
];
const INVALID = [
  "",
  "Local",
  "utc",
  "europe/paris",
  "PST",
  "+01:00",
  "UTC+1",
  "Europe",
  "Europe/",
  "Europe/Paris Prague",
  "Paris",
  "Etc/../UTC",
  "constructor",
];

type Row = [string, Record<string, unknown>, string[]];

ruleTable(CronJob, cronJob, [
  ...VALID.map((text): Row => [`takes ${JSON.stringify(text)}`, { "spec.timeZone": text }, []]),
  ...INVALID.map(
    (text): Row => [`refuses ${JSON.stringify(text)}`, { "spec.timeZone": text }, ["invalid spec.timeZone"]],
  ),
]);
