% Left empty, so that the definition in fzn_alternative.mzn is reified. MiniZinc 2.6.4 compiles
% the standard one so that b may be false while the constraint holds.
