% The globals on graphs. Nodes and edges count from 1 in all of this file.

predicate seapearl_connected(array[int] of int: from, array[int] of int: to,
                             array[int] of var bool: ns, array[int] of var bool: es);
predicate seapearl_tree(array[int] of int: from, array[int] of int: to,
                        array[int] of var bool: ns, array[int] of var bool: es);
predicate seapearl_dag(array[int] of int: from, array[int] of int: to,
                       array[int] of var bool: ns, array[int] of var bool: es);
predicate seapearl_dreachable(array[int] of int: from, array[int] of int: to,
                              array[int] of var bool: ns, array[int] of var bool: es, var int: root);
predicate seapearl_dtree(array[int] of int: from, array[int] of int: to,
                         array[int] of var bool: ns, array[int] of var bool: es, var int: root);
predicate seapearl_path(array[int] of int: from, array[int] of int: to,
                        array[int] of var bool: ns, array[int] of var bool: es, var int: source, var int: sink);
predicate seapearl_dpath(array[int] of int: from, array[int] of int: to,
                         array[int] of var bool: ns, array[int] of var bool: es, var int: source, var int: sink);

% These renumber the nodes. They take a set, as MiniZinc 2.10 can crash on variables in a call whose result is fixed.
function int: seapearl_shift(set of int: nodes) = if card(nodes) = 0 then 0 else 1 - min(nodes) endif;
function array[int] of int: seapearl_ends(array[int] of int: ends, set of int: nodes) :: no_cse =
  let { int: shift = seapearl_shift(nodes) } in [node + shift | node in ends];

% The functions below are the truth values of the globals, for reified uses. They never negate
% exists on a whole array, on which MiniZinc 2.10 can crash.

function var bool: seapearl_is_chosen(array[int] of var bool: ns, var int: node) =
  exists(n in index_set(ns))(node = n /\ ns[n]);

% The nodes to which the chosen arcs lead from a root within the graph. A chosen arc out of one brings in its head.
function array[int] of var bool: seapearl_reached(array[int] of int: from, array[int] of int: to, int: N,
                                                  array[int] of var bool: es, var int: root) :: promise_total =
  let {
    array[1..N] of var bool: reached;
    constraint seapearl_dreachable(from, to, reached, [es[e] /\ reached[from[e]] | e in index_set(es)], root);
  } in reached;

function var bool: seapearl_is_dreachable(array[int] of int: from, array[int] of int: to,
                                          array[int] of var bool: ns, array[int] of var bool: es, var int: root) =
  if length(ns) = 0 then false else
    let {
      array[int] of var bool: reached = seapearl_reached(from, to, length(ns), es, max(1, min(root, length(ns))));
    } in seapearl_is_chosen(ns, root) /\ forall(n in index_set(ns))(ns[n] -> reached[n]) /\
         forall(e in index_set(es))(es[e] -> ns[from[e]] /\ ns[to[e]])
  endif;

function var bool: seapearl_is_reachable(array[int] of int: from, array[int] of int: to,
                                         array[int] of var bool: ns, array[int] of var bool: es, var int: root) =
  seapearl_is_dreachable(from ++ to, to ++ from, ns, es ++ es, root);

function var bool: seapearl_is_connected(array[int] of int: from, array[int] of int: to,
                                         array[int] of var bool: ns, array[int] of var bool: es) =
  seapearl_is_reachable(from, to, ns, es, max([0] ++ [n * ns[n] | n in index_set(ns)]));

% A chosen node, if there is any, that reaches every chosen node that reaches it. If some node reaches all, this one does.
function var int: seapearl_upstream(array[int] of int: from, array[int] of int: to,
                                    array[int] of var bool: ns, array[int] of var bool: es) :: promise_total =
  let {
    var index_set(ns): root;
    array[int] of var bool: after = seapearl_reached(from, to, length(ns), es, root);
    array[int] of var bool: before = seapearl_reached(to, from, length(ns), es, root);
    constraint forall(n in index_set(ns))(ns[n] /\ before[n] -> after[n]);
    var bool: chosen = ns[root];
    constraint forall(n in ns)(n -> chosen);
  } in root;

function var bool: seapearl_is_dconnected(array[int] of int: from, array[int] of int: to,
                                          array[int] of var bool: ns, array[int] of var bool: es) =
  if length(ns) = 0 then false else seapearl_is_dreachable(from, to, ns, es, seapearl_upstream(from, to, ns, es)) endif;

function var bool: seapearl_is_tree(array[int] of int: from, array[int] of int: to,
                                    array[int] of var bool: ns, array[int] of var bool: es, var int: root) =
  seapearl_is_reachable(from, to, ns, es, root) /\ sum(es) = sum(ns) - 1;

function var bool: seapearl_is_dtree(array[int] of int: from, array[int] of int: to,
                                     array[int] of var bool: ns, array[int] of var bool: es, var int: root) =
  seapearl_is_dreachable(from, to, ns, es, root) /\ sum(es) = sum(ns) - 1;

function var bool: seapearl_is_dpath(array[int] of int: from, array[int] of int: to, array[int] of var bool: ns,
                                     array[int] of var bool: es, var int: source, var int: sink) =
  seapearl_is_dtree(from, to, ns, es, source) /\ seapearl_is_dtree(to, from, ns, es, sink);

function var bool: seapearl_is_path(array[int] of int: from, array[int] of int: to, array[int] of var bool: ns,
                                    array[int] of var bool: es, var int: source, var int: sink) =
  seapearl_is_tree(from, to, ns, es, source) /\ seapearl_is_chosen(ns, sink) /\
  forall(n in index_set(ns))(
    sum(e in index_set(es) where from[e] = n \/ to[e] = n)(es[e]) + (source = n) + (sink = n) <= 2);

% Some nodes that each have a chosen arc from one of them. There are none exactly if there is no cycle.
function array[int] of var bool: seapearl_cyclic(array[int] of int: from, array[int] of int: to, int: N,
                                                 array[int] of var bool: es) :: promise_total =
  let {
    array[1..N] of var bool: cyclic;
    var bool: some = exists(cyclic);
    constraint seapearl_dag(from, to, [true | n in 1..N], [e /\ not some | e in es]);
    constraint forall(n in 1..N)(cyclic[n] -> exists(e in index_set(es) where to[e] = n)(es[e] /\ cyclic[from[e]]));
  } in cyclic;

function var bool: seapearl_is_dag(array[int] of int: from, array[int] of int: to,
                                   array[int] of var bool: ns, array[int] of var bool: es) =
  forall(n in seapearl_cyclic(from, to, length(ns), es))(not n) /\ forall(e in index_set(es))(es[e] -> ns[to[e]]);
