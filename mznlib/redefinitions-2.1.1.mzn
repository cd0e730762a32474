% The extremes of a set. The standard library spells out its whole universe.

predicate seapearl_set_min(var set of int: s, var int: m, int: if_empty);
predicate seapearl_set_max(var set of int: s, var int: m, int: if_empty);

% These are total: an empty set gets a value just outside the universe.

function var int: seapearl_least(var set of int: s) :: promise_total =
  let {
    var min(ub(s))..max(ub(s)) + 1: m :: is_defined_var;
    constraint seapearl_set_min(s, m, max(ub(s)) + 1) :: defines_var(m);
  } in m;

function var int: seapearl_greatest(var set of int: s) :: promise_total =
  let {
    var min(ub(s)) - 1..max(ub(s)): m :: is_defined_var;
    constraint seapearl_set_max(s, m, min(ub(s)) - 1) :: defines_var(m);
  } in m;

function var $$E: min(var set of $$E: s) =
  let {
    var set of int: numbers = s;
    var min(ub(numbers))..max(ub(numbers)): m = seapearl_least(numbers);
  } in to_enum(enum_of(s), m);

function var $$E: max(var set of $$E: s) =
  let {
    var set of int: numbers = s;
    var min(ub(numbers))..max(ub(numbers)): m = seapearl_greatest(numbers);
  } in to_enum(enum_of(s), m);
