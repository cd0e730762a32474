% The solver's own scheduling and packing constraints.

predicate seapearl_cumulative(array [int] of var int: s, array [int] of var int: d,
                              array [int] of var int: r, var int: b);

predicate seapearl_disjunctive(array [int] of var int: s, array [int] of var int: d,
                               array [int] of var bool: present, bool: strict);

predicate seapearl_diffn(array [int] of var int: x, array [int] of var int: y,
                         array [int] of var int: dx, array [int] of var int: dy, bool: strict);

predicate seapearl_bin_packing(array [int] of var int: bin, array [int] of int: w, int: c);

predicate seapearl_bin_packing_capa(array [int] of var int: bin, array [int] of int: w,
                                    array [int] of int: c, int: first);

predicate seapearl_bin_packing_load(array [int] of var int: bin, array [int] of int: w,
                                    array [int] of var int: load, int: first);

% The start of each optional task, and any value for one that is known to be absent.
% It is no_cse for the same reason as set2bools in nosets.mzn.
function array [int] of var int: seapearl_starts(array [int] of var opt int: s) :: no_cse =
  [if is_fixed(x) /\ fix(absent(x)) then 0 else deopt(x) endif | x in s];
