"""Real Firefox and WebKit, driven by Selenium. Each is started once."""

import os
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.deploy.programs import program


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("fission.autostart", False)  # Fewer processes to start.
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(display):
    options = webdriver.WebKitGTKOptions()
    env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    env |= {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    return webdriver.WebKitGTK(options, WebKitService(program("WebKitWebDriver"), env=env))


@pytest.fixture(scope="module")
def display():
    """WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    with firefox() if request.param == "firefox" else webkit(request.getfixturevalue("display")) as started:
        started.set_window_size(1280, 900)
        yield started
