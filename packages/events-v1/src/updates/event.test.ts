import { Event } from "@kubekinds/events-v1/updates";
import { updateTable } from "@kubekinds/testing";

const report = { type: "Normal", reportingController: "a", reportingInstance: "a", action: "Pull", reason: "Pulled" };
const eventTime = "2030-01-02T03:04:05.000000Z";
const event = { apiVersion: "events.k8s.io/v1", kind: "Event", metadata: { name: "a" }, eventTime, ...report };
const series = (count) => ({ series: { count, lastObservedTime: eventTime } });

updateTable(Event, event, [
  ["its series can change", series(2), series(3), []],
  ["to a sound one", series(2), series(1), ["range series.count"]],
  ["an old fault is refused", { action: undefined }, series(2), ["required action"]],
  ["nothing else can", {}, { note: "a", reason: "Other" }, ["forbidden note", "forbidden reason"]],
  ["the same time in another zone is no change", {}, { eventTime: "2030-01-02T04:04:05.000000+01:00" }, []],
]);
