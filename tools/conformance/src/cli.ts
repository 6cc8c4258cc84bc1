import { serve } from "./commands/serve.js";

for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));
await serve(process.argv[4]);
