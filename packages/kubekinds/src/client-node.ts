export { type ClientModel, fromClient, toClient } from "@kubekinds/client-node";
