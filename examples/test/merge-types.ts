// Compiled by `pnpm typecheck`, never run.
import { Deployment, type IDeployment } from "@kubekinds/apps-v1";
import { merge as mergeApps } from "@kubekinds/apps-v1/updates";
import { Service } from "@kubekinds/core-v1";
import { merge, type Overlay, withDefaults } from "kubekinds";

declare const plain: IDeployment;
declare const scaled: Overlay<IDeployment>;
declare const isProduction: boolean;
const web = new Deployment({ spec: { selector: {}, template: {} } });

merge(plain, scaled, web, isProduction && { spec: { replicas: 3 } }) satisfies IDeployment;
mergeApps(web, scaled, { metadata: { labels: { tier: null } } }).spec.template satisfies object;
merge(web, { spec: { template: { spec: { containers: [{ name: "proxy", $patch: "delete" }] } } } }).validate();
// @ts-expect-error A misspelt field.
merge(web, { spec: { replica: 3 } });
// @ts-expect-error A value of the wrong type.
merge(web, { spec: { template: { spec: { containers: [{ name: "web", env: [{ name: "PORT", value: 80 }] }] } } } });
// @ts-expect-error A value outside an enum.
merge(web, { spec: { strategy: { type: "Canary" } } });
// @ts-expect-error An overlay of another kind.
merge(web, new Service());
// @ts-expect-error A kind of another group.
mergeApps(new Service());

withDefaults(web) satisfies IDeployment;
// @ts-expect-error The result is plain data.
withDefaults(web).validate();
