"""Each vendor's own client and our plugin, asked for the same things by the same stand-in."""

import json
import re
import subprocess

import pytest

from packages import npm_package
from vendors.browserstack import BrowserStack, LocalProgram
from vendors.cdp_vendors import CDP_VENDORS, EVERY_SETTING
from vendors.projects import Plugin, plugin_for

TYPESCRIPT = ("typescript", "5.9.3")
PACKAGES = {"kernel": ("@onkernel/sdk", "0.84.0"), "steel": ("steel-sdk", "0.18.0"),
            "hyperbrowser": ("@hyperbrowser/sdk", "0.92.6")}
# The clients check no body as they send it, so these are compiled against their types. A field
# that the types lack is marked, or hidden by a cast.
PROGRAMS = {
    "kernel": """
import Kernel from "@onkernel/sdk";
export async function run(apiKey: string, baseURL: string) {
  const api = new Kernel({apiKey, baseURL, maxRetries: 0});
  const profile = {id: "ada", save_changes: false};
  const browser = await api.browsers.create({
    headless: false, timeout_seconds: 90, stealth: true, proxy_id: "p",
    viewport: {width: 800, height: 600, refresh_rate: 25},
    profile: {id: "ada", save_changes: false},
    // @ts-expect-error
    region: "eu-west", proxy: {id: "p"}});
  await api.browsers.deleteByID(browser.session_id);
  // @ts-expect-error
  const {session_id} = await api.browserPools.acquire("ci pool", {profile});
  await api.browsers.update(session_id, {profile});
  await api.browserPools.release("ci pool", {session_id, reuse: false});
  await api.browsers.list({limit: 1});
  await api.organization.limits.retrieve();
  await api.browserPools.retrieve("ci pool");
  return [browser.cdp_ws_url, browser.browser_live_view_url];
}""",
    "steel": """
import Steel from "steel-sdk";
export async function run(steelAPIKey: string, baseURL: string) {
  const api = new Steel({steelAPIKey, baseURL, maxRetries: 0});
  const session = await api.sessions.create({
    sessionId: "its-own", timeout: 600000, solveCaptcha: true, blockAds: false, region: "lax",
    stealthConfig: {skipFingerprintInjection: false}, proxyUrl: "http://a:b@proxy.test",
    dimensions: {width: 800, height: 600}, profileId: "ada", extensionIds: ["one"],
    ...{inactivityTimeout: 120000} as {}});
  await api.sessions.release(session.id);
  await api.sessions.list({limit: 1});
  return [session.websocketUrl, session.debugUrl, session.sessionViewerUrl];
}""",
    "hyperbrowser": """
import {Hyperbrowser} from "@hyperbrowser/sdk";
export async function run(apiKey: string, baseUrl: string) {
  const api = new Hyperbrowser({apiKey, baseUrl});
  const session = await api.sessions.create({
    timeoutMinutes: 10, useStealth: true, useUltraStealth: true, useProxy: true, proxyCountry: "US",
    proxyState: "NY", proxyCity: "albany", solveCaptchas: true, adblock: true, trackers: true,
    annoyances: true, acceptCookies: true, enableWebRecording: false, region: "us-east",
    screen: {width: 800, height: 600}, extensionIds: ["one"],
    profile: {id: "ada", persistChanges: false}});
  await api.sessions.stop(session.id);
  await api.sessions.list({status: "active", page: 1});
  return [session.wsEndpoint, session.liveUrl, session.token, session.sessionUrl];
}"""}


def node(folder, script, *arguments):
    done = subprocess.run(["node", "-e", script, *arguments], cwd=folder, text=True,
                          capture_output=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def take_requests(vendor):
    """Each request's method and path, query, credentials and body. Sessions' IDs differ."""
    def describe(request):
        body = {name: "ID" if re.fullmatch("session_?id", name, re.I) else value
                for name, value in (request.body or {}).items()}
        login = {name.lower(): value for name, value in request.headers.items()
                 if vendor.key in value}
        return request.route, request.query, login, body
    described = [describe(request) for request in vendor.requests]
    vendor.requests.clear()
    return described


@pytest.mark.parametrize("kind", CDP_VENDORS)
def test_the_sdk_sends_what_the_plugin_sends(kind, tmp_path):
    name, version = PACKAGES[kind.id]
    modules = npm_package(name, version).parents[name.count("/")]
    (tmp_path / "node_modules").symlink_to(modules)
    (tmp_path / "program.ts").write_text(PROGRAMS[kind.id])
    subprocess.run(["node", npm_package(*TYPESCRIPT) / "bin/tsc", "--strict", "--skipLibCheck",
                    "--module", "node16", "--target", "es2022", "program.ts"],
                   cwd=tmp_path, check=True)
    with kind() as vendor:
        vendor.profiles = {"ada": "about:blank"}
        read = node(tmp_path, "require('./program.js').run(...process.argv.slice(1))"
                    ".then((read) => console.log(JSON.stringify(read)))", vendor.key, vendor.url)
        assert all(json.loads(read)), "the stand-in answers with the fields that the SDK declares"
        theirs = take_requests(vendor)

        pools = [{"pool": "ci pool", "profile": {"id": "ada"}}] if kind.id == "kernel" else []
        with plugin_for(vendor) as plugin:
            for settings in [EVERY_SETTING[kind.id], *pools]:
                plugin.call("release", handle=plugin.acquire(context="reuse", **settings)["handle"])
            plugin.call("check", remotes=[{"name": "a", "settings": each} for each in pools])
        assert take_requests(vendor) == theirs and not vendor.live


def test_browserstacks_wrapper_starts_the_tunnel_with_the_same_arguments(tmp_path):
    program = LocalProgram(tmp_path / "bin")
    with BrowserStack() as vendor, Plugin("browserstack", vendor.options() | {
            "local": True, "localIdentifier": "ours", "localBinary": str(program.path)}) as plugin:
        plugin.acquire()
        ours = program.calls[-1]
    theirs = json.loads(node(
        tmp_path, """const [, wrapper, config, logfile] = process.argv;
        const local = new (require(wrapper).Local)();
        local.userArgs = [];
        local.addArgs({logfile, localIdentifier: "ours", "config-file": config});
        console.log(JSON.stringify(local.getBinaryArgs()))""",
        npm_package("browserstack-local", "1.5.17"), ours[3], ours[5]))
    ours, theirs = (dict(zip(each[::2], each[1::2], strict=True)) for each in (ours, theirs))
    del theirs["--source"]
    assert ours == theirs
