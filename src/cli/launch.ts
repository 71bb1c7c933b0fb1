#!/usr/bin/env node
// Starts the CLI from bytecode that the build has cached, as compiling it takes longer than fitting a small table.
// A Node other than the build's rejects the cache by itself, and compiles.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(__dirname, "program.js");
const cachedData = readFileSync(join(__dirname, "program.cache"));

export const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
script.runInThisContext()(require, __dirname);
