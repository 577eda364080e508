"""Runs the .mlir files below this folder: lit test/lit -Dtools=DIR:DIR -Dscratch=DIR."""

import os

import lit.formats

config.name = "mascod"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.abspath(lit_config.params["scratch"])
tools = [os.path.abspath(folder) for folder in lit_config.params["tools"].split(os.pathsep)]
config.environment["PATH"] = os.pathsep.join([*tools, config.environment["PATH"]])
