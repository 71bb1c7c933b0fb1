// code-server: the real VS Code workbench and extension host, served to a browser.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findProgram, run, Unavailable } from "../programs.ts";

const VERSION = "4.114.0";

export interface Server {
  /** `127.0.0.1:PORT` */
  host: string;
  pid: number;
  stop(): Promise<void>;
}

interface ServerOptions {
  /** The folder that takes all of the server's settings, extensions and logs. */
  profile: string;
  /** Only tests go without one. */
  password?: string;
  /** Opens folders in Restricted Mode. */
  restricted?: boolean;
}

export async function startServer({ profile, password, restricted }: ServerOptions): Promise<Server> {
  const { program, args, env } = invocation(profile);
  args.push("--bind-addr", "127.0.0.1:0", "--auth", password ? "password" : "none");
  args.push("--disable-telemetry", "--disable-update-check", "--disable-proxy", "--ignore-last-opened");
  if (!restricted) args.push("--disable-workspace-trust");
  const server = spawn(program, args, { env: { ...env, PASSWORD: password }, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(server, "exit");
  const kill = (): boolean => server.kill();
  process.once("exit", kill);

  let log = "";
  const host = await new Promise<string>((resolve, reject) => {
    server.stderr.on("data", (chunk) => (log += chunk));
    server.stdout.on("data", (chunk) => {
      log += chunk;
      const address = /listening on http:\/\/(127\.0\.0\.1:\d+)\//.exec(log);
      if (address) resolve(address[1]);
    });
    exited.then(() => reject(new Error(`code-server did not start:\n${log}`)), reject);
  });
  const stop = async (): Promise<void> => {
    process.off("exit", kill);
    kill();
    await exited;
  };
  return { host, pid: Number(server.pid), stop };
}

export function installExtension(profile: string, vsix: string): void {
  const { program, args, env } = invocation(profile);
  run(program, [...args, "--install-extension", vsix, "--force"], { env, stdio: ["ignore", "ignore", "inherit"] });
}

/** Replaces the profile's user settings. */
export function writeSettings(profile: string, settings: object = {}): void {
  const quiet = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.editorLargeFileConfirmation": 2048,
    "chat.disableAIFeatures": true,
    "extensions.ignoreRecommendations": true,
    "files.autoSave": "off",
  };
  mkdirSync(join(profile, "data/User"), { recursive: true });
  writeFileSync(join(profile, "data/User/settings.json"), JSON.stringify({ ...quiet, ...settings }, null, 2));
}

/** The address that opens a folder. `paths` are workbench options that each name a file, such as `openFile`. */
export function workbenchUrl({ host }: Server, folder: string, paths: Record<string, string> = {}): string {
  const payload = Object.entries(paths).map(([key, path]) => [key, `vscode-remote://${host}${encodeURI(path)}`]);
  return `http://${host}/?folder=${encodeURIComponent(folder)}&payload=${encodeURIComponent(JSON.stringify(payload))}`;
}

export function canGetCodeServer(): boolean {
  return findProgram("code-server", "micromamba") !== undefined;
}

/** The command that runs code-server: the one on PATH, or else one that micromamba installs in the user's cache. */
export function codeServerCommand(): string[] {
  const onPath = findProgram("code-server");
  if (onPath) return [onPath];
  const micromamba = findProgram("micromamba");
  if (!micromamba) throw new Unavailable("neither code-server nor micromamba is on PATH");

  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "theta", `code-server-${VERSION}`);
  const finished = join(prefix, "installed");
  if (!existsSync(finished)) {
    console.log(`Installing code-server ${VERSION} in ${prefix}`);
    run(micromamba, ["create", "--yes", "--quiet", "-p", prefix, "-c", "conda-forge", `code-server=${VERSION}`]);
    writeFileSync(finished, "");
  }
  // The package's own launcher takes the wrong Node from PATH, and splits arguments at spaces.
  return [join(prefix, "bin/node"), join(prefix, "share/code-server/out/node/entry.js")];
}

/** Keeps a run away from the user's own settings and from the extension gallery. */
function invocation(profile: string): { program: string; args: string[]; env: NodeJS.ProcessEnv } {
  const [program, ...args] = codeServerCommand();
  args.push("--user-data-dir", join(profile, "data"), "--extensions-dir", join(profile, "extensions"));
  const env = {
    ...process.env,
    EXTENSIONS_GALLERY: "{}",
    XDG_CONFIG_HOME: join(profile, "config"),
    XDG_DATA_HOME: join(profile, "share"),
    XDG_CACHE_HOME: join(profile, "cache"),
    // In an editor's terminal, this would hand the run to that editor.
    VSCODE_IPC_HOOK_CLI: undefined,
  };
  return { program, args, env };
}
