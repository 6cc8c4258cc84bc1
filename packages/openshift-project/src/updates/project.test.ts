import { Project } from "@kubekinds/openshift-project/updates";
import { updateTable } from "@kubekinds/testing";

updateTable(Project, { apiVersion: "project.openshift.io/v1", kind: "Project", metadata: { name: "shop" } }, [
  ["its description can change", {}, { "metadata.annotations": { "openshift.io/description": "The shop" } }, []],
  [
    "no other annotation can",
    { "metadata.annotations.team": "a" },
    { "metadata.annotations": {} },
    ["forbidden metadata.annotations.team"],
  ],
  ["nor can a label", {}, { "metadata.labels.team": "a" }, ["forbidden metadata.labels.team"]],
]);
