facts:
  site_sqft:
    cite: § 445-6.11B(3)(d)
    kind: area
    label: Area of the site
    question: How large is the whole site?
    hint: The whole lot or lots, as on the deed or tax bill.
    more_than_zero: true
  disturbed_sqft:
    cite: § 445-6.11B(3)(d)
    kind: area
    label: Area disturbed
    question: How much ground will you disturb?
    hint: Count everything that you will clear, dig, fill or grade.
    more_than_zero: true
    at_most: site_sqft
  common_plan_sqft:
    cite: § 445-6.5
    kind: area
    label: Area disturbed by the common plan
    question: If this is part of a larger development, how much ground will all of it disturb?
    hint: For one lot in a new subdivision, give the figure for the whole subdivision. Otherwise leave this empty.
    optional: true
    blank_means: 0
    at_least: disturbed_sqft
  work_starts:
    cite: § 445-6.11B(3)(a)
    kind: date
    label: Start of work
    question: When will work start?
  work_ends:
    cite: § 445-6.11B(3)(a)
    kind: date
    label: End of work
    question: When will work end?
    at_least: work_starts
  building_permit_ends:
    cite: § 445-6.10G
    kind: date
    label: Last day of the building permit
    question: If there is a building permit or another authorization to build, what is its last day?
    optional: true
