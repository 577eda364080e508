// One pass for each mutation level. Their operators lie in the folders beside
// this file.

#ifndef MASCOD_PASSES_TD
#define MASCOD_PASSES_TD

include "mlir/Pass/PassBase.td"

class MutationPass<string level> : Pass<"mutate-" # level, "::mlir::ModuleOp"> {
  let options = [
    Option<"operatorId", "operator", "std::string", [{""}],
           "The operator to apply (default: drawn from those with a site)">,
    Option<"site", "site", "int64_t", "-1",
           "The operator's site, numbered from 0 in walk order (default: drawn)">,
    Option<"randomSeed", "random-seed", "uint64_t", "0",
           "Drives every random choice">,
    Option<"count", "count", "unsigned", "1",
           "How many edits to make, one after the other">,
    Option<"listSites", "list-sites", "bool", "false",
           "Change nothing, and give a remark at each site">,
  ];
}

def MutateSyntactic : MutationPass<"syntactic"> {
  let summary = "Change how a program looks: names, order, dead code";
}

def MutateParameter : MutationPass<"parameter"> {
  let summary = "Change a constant, bound, offset, axis, shape or type";
}

def MutateOperator : MutationPass<"operator"> {
  let summary = "Change which op computes a value, or from which operands";
}

def MutateStructural : MutationPass<"structural"> {
  let summary = "Change loops, branches, calls, layouts or the order of effects";
}

def MutateFailure : MutationPass<"failure"> {
  let summary = "Make a program fail at run time, or break one verifier rule";
}

#endif // MASCOD_PASSES_TD
