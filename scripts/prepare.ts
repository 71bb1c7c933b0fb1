// Builds all that the npm package holds. npm runs this before packing, and when installing from a git URL.
import { writeNotices } from "./notices.ts";
import { build } from "./programs.ts";

build();
writeNotices();
