# An invented village, to show that a pack needs no Python.
village: Village of Pine Hollow
title: Invented Code chapter 9

facts:
  trees_felled: {kind: number, label: Trees felled, question: "How many trees will you fell?", always: true}
  trees_planted: {kind: number, of: plan, label: Trees planted}

clocks:
  decision: {cite: § 9-4, label: Decision due, length: 3, unit: weeks, owed_by: village}
  term: {cite: § 9-5, label: Term of the permit, length: 6, unit: months, owed_by: nobody}

permits:
  clearing:
    cite: § 9-2
    name: Clearing permit
    prefix: CL
    summary: For felling more than a few trees.
    needed:
      - {when: {fact: trees_felled, more_than: 5}, outcome: required, cite: § 9-2, because: "More than {0} trees are felled."}
      - {outcome: not_required, cite: § 9-2, because: Few trees are felled.}
    steps: {intake: [clerk], review: [inspector], inform: [clerk], determine: [inspector]}
    cites: {fee: § 9-3, information: § 9-4, disapproval: § 9-4, added_conditions: § 9-5}
    first_round: {decision: decision}
    after_information: {decision: decision}
    term: {clock: term}
    files:
      planting_plan: {cite: § 9-3, label: Planting plan, required: true, versioned: true}
    plan_name: Planting plan
    plans: [{key: planting, name: Planting plan, cite: § 9-3}]
    plan:
      - key: map
        cite: § 9-3
        title: The map
        items: [{key: trees, cite: § 9-3, text: Where each tree stands}]
    standards:
      - key: replanting
        title: Replanting
        cite: § 9-6
        requires: Two trees are planted for each one felled.
        proposed: trees_planted
        at_least: {product: [2, trees_felled]}
    right_of_entry: {key: entry, cite: § 9-3, text: The inspector may come and look.}
    appeal: {key: appeal, cite: § 9-9, text: You may appeal to the tree board.}
    conditions:
      - {key: water, cite: § 9-5, text: "Water the new trees for {term}."}

examples:
  deadline:
    cases:
      - {why: A month is a calendar month, ask: {clock: term, from: 2027-08-31}, expect: {due: 2028-02-29}}
  screening:
    cases:
      - {why: On the limit, ask: {facts: {trees_felled: 5}}, expect: {clearing: {outcome: not_required}}}
      - {why: Past it, ask: {facts: {trees_felled: 6}}, expect: {clearing: {outcome: required}}}
  standards:
    cases:
      - why: One tree short
        ask: {facts: {trees_felled: 6, trees_planted: 11}}
        expect: {checks: {replanting: {result: fail, required: 12}}}
