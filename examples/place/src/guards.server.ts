import { hireGuards } from "./guards";
import { buildYard } from "./yard";

buildYard();
hireGuards();
