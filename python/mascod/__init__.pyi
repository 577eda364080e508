# Kept out of __init__.py, where import-linter would see every user of `_native` import root.
from mascod.mutation.catalogue import operators as operators
from mascod.root.building.build import build as build
from mascod.root.check import check as check
from mascod.root.dataset import load_dataset as load_dataset
from mascod.root.evaluation.evaluate import evaluate as evaluate
from mascod.root.evaluation.prompts import prompts as prompts
from mascod.root.evaluation.report import report as _report
from mascod.root.evaluation.reward import Reward as Reward
from mascod.root.evaluation.score import score as score
from mascod.root.mutate import mutate as mutate
from mascod.root.run import run as run
from mascod.root.verify import verify as verify
from mascod.schema.errors import MascodError as MascodError

write_report = _report

__version__: str
