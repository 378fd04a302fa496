permits:
  erosion:
    cite: § 445-6.10
    name: Erosion control permit
    prefix: EC
    summary: Keeps soil on the site while you build. Nearly any clearing, digging, filling or grading needs one.

    needed:
      - {when: state_agency, outcome: not_required, cite: § 445-6.4C, because: The article does not reach a state agency's work.}
      - when: {all: [erosion_determination, exempt_from_erosion_control]}
        outcome: staff_decides
        cite: § 445-6.4A(2), (3)
        because: The village has found a risk, but the work is exempt, and the text does not say which prevails.
      - when: erosion_determination
        outcome: required
        cite: § 445-6.4A(3)
        because: The zoning administrator has determined in writing that the site's runoff is likely to do harm.
      - when: stand_alone_transportation
        outcome: not_required
        cite: § 445-6.4A(2)(a)
        because: A public road, railroad or trail is exempt, unless it is part of a larger development.
      - {when: {fact: activity, is: farming}, outcome: not_required, cite: § 445-6.4A(2)(c), because: Runoff from farming is exempt.}
      - {when: {fact: activity, is: silviculture}, outcome: not_required, cite: § 445-6.4A(2)(d), because: Runoff from forestry is exempt.}
      - when:
          all: [{fact: activity, is: routine_maintenance}, {fact: disturbed_sqft, less_than: five_acres}]
        outcome: not_required
        cite: § 445-6.4A(2)(e)
        because: Routine upkeep that disturbs less than {0} is exempt.
      - when: {fact: activity, is: farm_building}
        outcome: staff_decides
        cite: § 445-6.4A(2)(c)
        because: Runoff from farm facilities is exempt, but the text does not say that building one is.
      - when: federal_exemption
        outcome: staff_decides
        cite: § 445-6.4A(2)(b)
        because: A project that federal law exempts from a discharge permit is exempt. The village must see the citation.
      - when: {all: [{fact: activity, is: addition}, {fact: structure_sqft, more_than: $figures.structure_sqft}]}
        outcome: required
        cite: § 445-6.8E
        because: An addition or accessory building of more than {0} needs a permit.
      - when: {all: [{given: disturbed_sqft}, {fact: disturbed_sqft, at_most: 0}]}
        outcome: not_required
        cite: § 445-6.5
        because: With no ground disturbed, there is no construction site.
      - when: {all: [{fact: activity, is: addition}, {fact: structure_sqft, at_most: $figures.structure_sqft}, {not: large_site}]}
        outcome: staff_decides
        cite: §§ 445-6.8E, 445-6.10A
        because: The rule for additions and sheds does not reach one of {0} or less, but the general rule has no lower limit.
      - {outcome: required, cite: "§§ 445-6.4A(1), 445-6.10A", because: "Construction that disturbs the ground needs a permit, however small the site."}
    determination:
      cite: § 445-6.4A(3)
      fact: erosion_determination
      grounds: >-
        The site's runoff is likely to overload the drainage or the water that receives it, erode a channel unduly,
        pollute by scouring or carrying sediment, or put property or people at risk.

    cites:
      fee: §§ 445-6.10B, 445-6.12
      information: § 445-6.10C(4)
      disapproval: § 445-6.10C(3)
      added_conditions: § 445-6.10F
      mep: §§ 445-6.6, 445-6.9C(2)(c)
      variance: § 445-6.15A(2)

    steps:
      intake: [clerk, zoning_administrator]
      review: [zoning_administrator]
      inform: [clerk, zoning_administrator]
      determine: [zoning_administrator]
      # The article says “or designee”. Give the inspector's role only to such a person.
      inspect: [zoning_administrator, inspector]

    first_round:
      decision: erosion.decision
      deemed_approval: erosion.deemed_approval
      arguable_approval: erosion.arguable_approval
    after_information:
      decision: erosion.after_information
      deemed_approval: erosion.deemed_after_information
    term: {clock: erosion.permit_term, or_until: building_permit_ends}

    files:
      erosion_plan:
        cite: § 445-6.10B
        label: Erosion control plan
        hint: The plan with its site map. For a shed or garage, that can be a photo of your own drawing of the lot, with the digging, the soil pile and the silt fence.
        required: true
        versioned: true

    plan_name: Erosion and sediment control plan
    plans:
      - {key: small_site, when: {not: large_site}, name: "Erosion control plan for a site under ${figures.large_site_sqft:area}", cite: "§§ 445-6.8, 445-6.11B"}
      - {key: large_site, name: "Erosion control plan for a site of ${figures.large_site_sqft:area} or more", cite: "§§ 445-6.9, 445-6.11B"}
    plan:
      - key: statement
        cite: § 445-6.11A
        title: The plan statement
        when: erosion_determination
        items:
          - {key: statement_site, cite: § 445-6.11A, text: A short account of the site}
          - {key: statement_schedule, cite: § 445-6.11A, text: When each stage of the work will be done}
          - {key: statement_practices, cite: § 445-6.11A, text: The controls that will be used}
          - {key: statement_map, cite: § 445-6.11A, text: A map of the site}

      - key: narrative
        cite: § 445-6.11B(3)
        title: The description of the work
        items:
          - key: names
            cite: § 445-6.11B(3)(a)
            text: Who owns or develops the site, and any consulting firm with its contact person, with addresses
          - key: description
            cite: § 445-6.11B(3)(b)
            text: What the site is like and what will be built, with the disturbed area drawn on a USGS 7.5-minute map
            plain: What is the lot like, and what will you build? The village also asks for the spot to be marked on a USGS topographic map, which you can add as a file.
          - key: sequence
            cite: § 445-6.11B(3)(c)
            text: The order of the work, from clearing to landscaping
            hint: Say when and where clearing starts, how long soil lies bare, and when controls and lasting cover go in.
          - key: areas
            cite: § 445-6.11B(3)(d)
            text: How large the site is, and how much of it will be disturbed
          - key: soil_loss
            cite: § 445-6.11B(3)(e)
            text: Calculations showing that no more than ${figures.soil_loss_tons:words} tons of sediment an acre leave the site in a year
            hint: That limit is set for sites of ${figures.large_site_sqft:area} or more. If it cannot be met, explain why (§ 445-6.9C(2)).
            plain: How many tons of soil could wash off the site in a year? An engineer usually works this out.
          - key: runoff_coefficient
            cite: § 445-6.11B(3)(f)
            text: The site's estimated runoff coefficient, before the work and after
            plain: What share of the rain runs off the lot now, and what share will once you have built?
          - key: sediment_reduction
            cite: § 445-6.11B(3)(g)
            text: Calculations of the percent by which the controls cut a year's sediment, against having none
            plain: How much of the washed-off soil will your controls catch? An engineer usually works this out.
          - key: soils
            cite: § 445-6.11B(3)(h)
            text: What is already known of the topsoil and subsoil
            plain: What kind of soil is on top, and what is under it? For example, black dirt over clay.
          - key: groundwater
            cite: § 445-6.11B(3)(i)
            text: How deep the groundwater is, where the NRCS soil survey says
            plain: How far down is the groundwater? The federal soil survey may say.
          - key: receiving_water
            cite: § 445-6.11B(3)(j)
            text: The first named stream or lake that the site drains to, from the USGS map
            plain: Which named stream or lake does the water from your lot reach first?

      - key: map
        cite: § 445-6.11B(4)
        title: The site map
        items:
          - key: scale
            cite: § 445-6.11B(4)
            text: A scale of ${figures.erosion_map_scale} feet to the inch or finer, with contours every ${figures.erosion_contour_ft:words} feet or closer
            plain: Which map of the lot has contour lines, to show the height of the ground? Your sketch is to scale, but it draws none.
          - key: existing
            cite: § 445-6.11B(4)(a)
            text: The land as it is now, with its slopes, plants, drainage, roads and waters
            hint: Include watercourses and wetlands next door, and any 100-year floodplain, flood fringe or floodway.
            plain: Which map shows the lot as it is now, with its slopes, trees, ditches, streets and any water or floodplain?
          - key: boundaries
            cite: § 445-6.11B(4)(b)
            text: The edges of the construction site
            plain: Which map shows the edges of the lot?
          - key: drainage
            cite: § 445-6.11B(4)(c)
            text: "Which way water will run after grading, and how steeply"
            plain: Which way will water run when you have finished, and how steep will the ground be?
          - {key: disturbance, cite: § 445-6.11B(4)(d), text: Where soil will be disturbed}
          - key: controls
            cite: § 445-6.11B(4)(e)
            text: "Where the main controls go, such as silt fence"
            plain: Where will you put silt fence, or anything else that holds soil back?
          - {key: stabilized, cite: § 445-6.11B(4)(f), text: Where the ground will be stabilized}
          - {key: planted, cite: § 445-6.11B(4)(g), text: What will be seeded or planted afterwards}
          - key: discharge_points
            cite: § 445-6.11B(4)(h)
            text: Wetlands on the site, and where runoff enters a water or wetland up to a quarter mile downstream
            plain: Does your water run into a stream, pond or wetland within a quarter mile? If so, where?
          - key: infiltration
            cite: § 445-6.11B(4)(i)
            text: Where runoff will soak in once the work is done
            plain: Will you build a rain garden, or another place for water to soak in? If so, where?
          - key: wetland_acreage
            cite: § 445-6.11B(4)(j)
            text: How many acres of the site are wetland, and each point of discharge to a water or wetland
            plain: How much of your lot is wetland, and where does water from the lot run into a wetland, stream or pond?
          - key: nearby_waters
            cite: § 445-6.11B(4)(k)
            text: Every surface water and wetland up to a mile away
            plain: Which map shows the streams, ponds and wetlands within a mile of the lot?
          - {key: grid, cite: § 445-6.11B(4)(l), text: A reference grid over the whole map}

      - key: practices
        cite: § 445-6.11B(5), (6)
        title: The erosion controls
        items:
          - key: timing
            cite: § 445-6.11B(5)
            text: Which controls go with each stage of the work, and when they go in
          - key: stabilization
            cite: § 445-6.11B(5)(a)
            text: How and when bare ground is covered, for the time being and for good, keeping what plants you can
          - key: diversion
            cite: § 445-6.11B(5)(b)
            text: Structures that turn water away from bare soil or hold it back
            hint: They go on upland soil, unless the zoning administrator agrees otherwise in writing.
            plain: How will you steer water from uphill, or from downspouts, away from the bare soil?
          - key: overland_flow
            cite: § 445-6.11B(5)(c)
            text: How water running over the ground is managed
            plain: How will you slow the water that runs across the bare soil?
          - key: channel_sediment
            cite: § 445-6.11B(5)(d)
            text: How sediment is caught in ditches and channels
            plain: If water from the work runs into a ditch, how will you catch the soil in it?
          - {key: staging, cite: § 445-6.11B(5)(e), text: How the work is staged to keep little soil bare at once}
          - key: inlets
            cite: § 445-6.11B(5)(f)
            text: How storm drains downhill are protected
            plain: If there is a storm drain downhill, how will you keep soil out of it?
          - key: tracking
            cite: § 445-6.11B(5)(g)
            text: How mud is kept off the street at each entrance, and cleaned up if it gets off the site
          - {key: waste, cite: § 445-6.11B(5)(h), text: How building materials and waste are disposed of}
          - key: drainageways
            cite: § 445-6.11B(5)(i)
            text: How drainageways are kept from eroding
            plain: If a ditch or swale crosses the lot, how will you keep it from washing out?
          - key: stockpiles
            cite: §§ 445-6.8B(6), 445-6.9C(1)(f), 445-6.11B(5)(j)
            text: How piles of soil are kept from washing away
            hint: Any pile that stays for more than seven days needs a control.
          - {key: final_cover, cite: § 445-6.11B(5)(k), text: Lasting cover put down promptly after final grading}
          - {key: dust, cite: § 445-6.11B(5)(l), text: How dust is kept down}
          - key: outfalls
            cite: § 445-6.11B(6)
            text: Devices that slow the water at outlets and along outfall channels, where they are needed
            plain: If a pipe or channel lets water out, how will you keep that water from digging a hole?
          - key: dewatering
            cite: §§ 445-6.8B(5), 445-6.9C(1)(e)
            text: How sediment is kept out of water that is pumped from the site
          - key: chemicals
            cite: §§ 445-6.8B(7), 445-6.9C(1)(h)
            text: How cement, chemicals and other building materials are kept out of runoff

      - key: large_site
        cite: § 445-6.9C
        title: More for a site of ${figures.large_site_sqft:area} or more
        when: large_site
        items:
          - key: wash_water
            cite: § 445-6.9C(1)(i)
            text: How untreated water from washing vehicles and wheels is kept out of runoff
          - key: keep_vegetation
            cite: § 445-6.9C(3)(a)
            text: Which plants are left standing, above all beside water
          - key: topsoil
            cite: § 445-6.9C(3)(b)
            text: How topsoil is saved and compaction limited
          - key: steep_slopes
            cite: § 445-6.9C(3)(c)
            text: How work on slopes of 20% or steeper is kept to the least
          - key: spills
            cite: § 445-6.9C(3)(d)
            text: How spills are prevented and dealt with

    # The questions and their answers are ours, not the article's. The reviewer judges each answer.
    sketch:
      measures: {site_sqft: lot, disturbed_sqft: disturbed, structure_sqft: building, added_impervious_sqft: hard_surface}
      shows:
        - {items: [names], says: The sketch names the owner. The application gives each party's address.}
        - {items: [areas], drawn: [disturbed], says: The sketch states the disturbed area. The application gives the site's area.}
        - {items: [statement_map, boundaries], drawn: [lot], says: The lot lines are drawn.}
        - {items: [disturbance], drawn: [disturbed], says: The disturbed area is drawn and measured.}
        - {items: [drainage], drawn: [slope], says: "Arrows point downhill, each with its slope."}
        - {items: [statement_practices, controls, overland_flow], drawn: [fence], says: Silt fence is drawn.}
        - {items: [statement_practices, controls, tracking], drawn: [pad], says: A tracking pad is drawn.}
        - {items: [statement_practices, controls, inlets], drawn: [inlet], says: Inlet protection is drawn.}
        - {items: [grid], says: A lettered and numbered grid covers the sheet.}
      questions:
        - key: order
          ask: In what order will you work?
          items: [sequence, timing]
          options:
            usual:
              text: >-
                The controls go in before any digging, and stay until the grass has grown. From my start date I will
                clear the area on the sketch, dig, build, grade and plant, in that order.
        - key: bare
          ask: How long will soil lie bare?
          items: [sequence, staging]
          options:
            weeks: {text: Up to two weeks. I will open only the ground that each stage needs.}
            month: {text: Up to a month. I will open only the ground that each stage needs.}
            months: {text: Up to three months. I will open only the ground that each stage needs.}
        - key: cover
          ask: How will you cover the disturbed ground that is not built on or paved?
          items: [stabilization, stabilized, planted, final_cover]
          options:
            seed: {text: "All of it gets grass seed and mulch as soon as it is graded, and mulch if work stops for ${figures.pause_days} days. The other plants stay."}
            sod: {text: "All of it gets sod as soon as it is graded, and mulch if work stops for ${figures.pause_days} days. The other plants stay."}
        - key: pile
          ask: What will you do with the soil that you dig out?
          items: [stockpiles]
          options:
            tarp: {drawn: [pile], text: "It goes on the stockpile on the sketch, under a weighted tarp."}
            fenced: {drawn: [pile, fence], text: "It goes on the stockpile on the sketch, with silt fence on its downhill side."}
            hauled: {text: "It is hauled away as it is dug, so there is no pile."}
        - key: mud
          ask: How will you keep mud off the street?
          items: [tracking]
          options:
            pad: {drawn: [pad], text: Vehicles will use the tracking pad on the sketch. I will sweep up any mud the same day.}
            paved: {text: Vehicles will stay on pavement. I will sweep up any mud the same day.}
        - key: waste
          ask: What will you do with waste, cement and chemicals?
          items: [waste, chemicals]
          options:
            dumpster: {text: "Waste goes in a dumpster. Cement and chemicals stay under cover, and nothing is rinsed onto the ground."}
            hauled: {text: "Waste is hauled away each day. Cement and chemicals stay under cover, and nothing is rinsed onto the ground."}
        - key: dust
          ask: How will you keep dust down?
          items: [dust]
          options:
            water: {text: I will wet the bare soil on dry and windy days.}
            covered: {text: I will keep the bare soil under mulch or tarps.}
        - key: pumping
          ask: Will you pump water out of the hole?
          items: [dewatering]
          options:
            bag: {text: "If I do, it will go through a filter bag onto grass."}
            never: {text: I will not pump any water., applies: false}

    standards:
      - key: soil_loss
        title: Soil loss
        cite: § 445-6.9C(2)(a)
        requires: From first grading to final stabilization, no more than {limit} may leave the site.
        unless:
          - {when: {not: large_site}, cite: § 445-6.8, because: "No figure is set for a site under ${figures.large_site_sqft:area}."}
        proposed: soil_loss_tons
        at_most: $figures.soil_loss_tons
        relief: [mep, variance]
      - key: erosion_map_scale
        title: Map scale
        cite: § 445-6.11B(4)
        requires: The site map is at {limit} or finer.
        proposed: erosion_map_scale
        at_most: $figures.erosion_map_scale
        seen_on_plan: true
        relief: [variance]
      - key: erosion_contours
        title: Contours
        cite: § 445-6.11B(4)
        requires: Contours are no more than {limit} apart.
        proposed: erosion_contour_ft
        at_most: $figures.erosion_contour_ft
        seen_on_plan: true
        relief: [variance]
      - key: controls
        title: Erosion controls
        cite: §§ 445-6.7, 445-6.8B and C, 445-6.9C
        requires: The controls meet the technical standards, cover each source of sediment, and act before runoff reaches a water.
        finding: true
        relief: [mep, variance]

    soil_loss: {cite: § 445-6.9C(2)(a), counts: discharged}

    right_of_entry:
      key: right_of_entry
      cite: § 445-6.10B
      text: >-
        By applying, I allow the zoning administrator or a designee onto the site to gather what is needed to review
        the plan.
    appeal:
      key: appeal
      cite: § 445-6.15
      text: >-
        Anyone aggrieved by this decision may appeal to the village's Board of Appeals. Put your grounds in
        writing, and file them at the village office.
    advice:
      - key: state_notice_of_intent
        cite: Wis. Adm. Code ch. NR 216
        when: an_acre_or_more
        text: >-
          A site of an acre or more also needs a notice of intent, filed with the Wisconsin DNR at least 14 working
          days before work starts. This application does not file it for you.

    conditions:
      - key: start_notice
        cite: § 445-6.10E(1)
        text: Tell the zoning administrator within {erosion.start_notice} of starting to disturb any ground.
      - key: bmp_notice
        cite: § 445-6.10E(2)
        text: Each time an erosion or sediment control is installed, tell the zoning administrator within {erosion.bmp_notice}.
      - key: changes
        cite: § 445-6.10E(3)
        text: Have the zoning administrator's written permission before you amend the plan under § 445-6.11C.
      - key: amend
        cite: § 445-6.11C(1), (2)
        text: >-
          Amend the plan if it fails to cut the pollution in the site's runoff, or if a change that it does not cover,
          in how the site is designed, built, run or kept up, could reasonably let pollutants reach waters of the state.
      - key: controls_first
        cite: §§ 445-6.8D(1), 445-6.9D(1)
        text: Have the erosion and sediment controls in place before you disturb any ground.
      - key: install
        cite: § 445-6.10E(4)
        text: Put in every control that the approved plan calls for.
      - key: maintain
        cite: § 445-6.10E(5)
        text: >-
          Keep up the road drainage, the stormwater drainage, the controls and every other facility that the plan
          names.
      - key: repair
        cite: § 445-6.10E(6)
        text: >-
          If the work silts up or erodes a neighboring surface or drainageway, repair it, and enter the repair in the
          site's erosion control log.
      - key: inspect
        cite: § 445-6.10E(7)
        text: >-
          Check the controls at least weekly, and within {erosion.rain_inspection} after any rain of ${figures.rain_inches:inches} or more that causes
          runoff while construction is active. Repair what needs it. For each check, write in the site's erosion control
          log what was found, the date, who checked, and what phase the work has reached.
      - key: entry
        cite: § 445-6.10E(8)
        text: >-
          Let the zoning administrator or a designee onto the site, to check that the plan is followed or to do the
          work needed to bring the site into line with it. Have a copy of the plan on the site.
      - key: final_stabilization
        cite: §§ 445-6.8D(3), 445-6.9D(3)
        text: When work on any part of the site ends at final grade, begin stabilizing that part for good.
      - key: temporary_stabilization
        cite: §§ 445-6.8D(4), 445-6.9D(4)
        text: When earthwork stops for what will be more than ${figures.pause_days} calendar days, begin stabilizing the ground for the time being.
      - key: until_stabilized
        cite: § 445-6.10H
        text: Keep the needed controls working for as long as construction lasts, and until the site is finally stabilized.
      - key: remove_controls
        cite: §§ 445-6.8D(5), 445-6.9D(5)
        text: Take out each control once it is no longer needed.
    notices:
      - key: wetland_notice
        cite: Wis. Stat. § 61.352
        fixed_by_statute: true
        text: >-
          Wetland notice: state and federal law limit construction in and near wetlands, lakes and streams, and obeying
          it is up to you. A wetland may have no standing water and can be hard to recognize. Before you start, see the
          Wisconsin Department of Natural Resources' web page on identifying wetlands.

    life:
      notices:
        - key: start
          label: Start of work
          cite: § 445-6.10E(1)
          marks: started
          within: erosion.start_notice
          text: Tell the village before you first disturb the ground, or within {erosion.start_notice} after.
        - key: control
          label: A control is installed
          cite: § 445-6.10E(2)
          within: erosion.bmp_notice
          text: Each time that a control goes in, tell the village within {erosion.bmp_notice}.
        # The article asks for no such notice, but the duty of upkeep ends only here.
        - key: stabilization
          label: Final stabilization
          cite: §§ 445-6.5, 445-6.10H
          marks: finished
          text: When the work is over, and perennial plants cover at least 70% of the open ground or something as lasting does, tell the village.
      amendment:
        cite: §§ 445-6.10E(3), 445-6.11C
        text: Have written permission before you change the plan.
        order: § 445-6.11C(3)
      extension: {cite: § 445-6.10G, clock: erosion.extensions}
      log:
        cite: § 445-6.10E(6), (7)
        every: erosion.weekly_inspection
        after_rain: erosion.rain_inspection
        rain_inches: $figures.rain_inches
        # The names are ours. Each is listed where the approved plan has that item.
        controls:
          - {name: Silt fence or other barrier, item: overland_flow, drawn: fence}
          - {name: Entrance and street, item: tracking, drawn: pad}
          - {name: Inlet protection, item: inlets, drawn: inlet}
          - {name: Stockpile, item: stockpiles, drawn: pile}
          - {name: Cover on bare ground, item: stabilization}
          - {name: Diversions, item: diversion}
          - {name: Ditch checks and traps, item: channel_sediment}
          - {name: Ditches and swales, item: drainageways}
          - {name: Outlet protection, item: outfalls}
          - {name: Filter for pumped water, item: dewatering}
          - {name: Waste and washout, item: waste}
      inspections:
        cite: § 445-6.10E(8)
        items:
          perimeter: Silt fence and other perimeter controls
          tracking: Tracking pad, and mud on the street
          inlets: "Inlets, ditches and outlets"
          stockpiles: Stockpiles and bare ground
          stabilizing: "Cover is begun at final grade, and for a pause of over ${figures.pause_days} days"
          timing: "Controls go in before the digging, and come out when not needed"
          waste: "Pumped water, wash water and waste"
          papers: The plan and the log are on the site
      guarantee: {cite: § 445-6.10D, kinds: [Surety bond, Irrevocable letter of credit]}

    variance:
      decided_by: board
      other_provisions: any other part of article VI
      findings:
        - {key: public_interest, cite: § 445-6.15A(2), text: It is not contrary to the public interest.}
        - {key: hardship, cite: § 445-6.15A(2), text: "Because of special conditions, enforcing the rule to the letter would be an unnecessary hardship."}

    enforcement:
      cite: § 445-6.14
      sections:
        § 445-6.10A: Work with no permit
        § 445-6.10E(1): No notice of the start of work
        § 445-6.10E(3): The plan was changed without permission
        § 445-6.10E(4): Controls in the plan were not installed
        § 445-6.10E(5): Controls or drainage were not kept up
        § 445-6.10E(6): Damage next door or to a drainageway was not repaired
        § 445-6.10E(7): Inspections were not made or not logged
        § 445-6.11C: The plan was not amended when it had to be
        § 445-6.8D(1) or 445-6.9D(1): Ground was disturbed before the controls were in
        § 445-6.8D(3) or 445-6.9D(3): Stabilizing did not begin at final grade
        § 445-6.8D(4) or 445-6.9D(4): Stabilizing did not begin for a pause of over ${figures.pause_days} days
        § 445-6.8D(5) or 445-6.9D(5): Controls that are no longer needed were left in
      # The article asks for no notice, but one can be given.
      notice:
        cite: § 445-6.14
        further:
          - Post a stop-work order, and revoke any permit (§ 445-6.14A, B).
          - "Do the work itself and bill you, with interest. What is unpaid becomes a special assessment (§ 445-6.14E)."
          - "Ask a court for an order, and for a forfeiture for each day with the costs of prosecution (§ 445-6.14C, F, G)."
      stop_work:
        cite: § 445-6.14A
        grounds:
          no_permit: Work is going on without a permit (§ 445-6.14A(1))
          bad_faith: The plan is not being carried out in good faith (§ 445-6.14A(2))
          conditions: The permit's conditions are not being met (§ 445-6.14A(3))
        scope: All construction on this site must stop, apart from work to correct the violation.
        ends: This order stands until the zoning administrator retracts it (§ 445-6.14D).
        notice_of_intent: § 445-6.14E
      revocation: § 445-6.14B
      referral: § 445-6.14C, F, G
      court: {cease_and_desist: § 445-6.14C, injunction: § 445-6.14G, warrant: § 445-6.13}
      abatement:
        work:
          cite: § 445-6.14E
          label: Work needed to comply
          needs: [posted_order, notice_of_intent]
          interest: true
          collected_as: special_assessment
          basis: § 445-6.14E; Wis. Stat. ch. 66, subch. VII
      forfeiture: {cite: § 445-6.14F, least: 50, most: 500, costs: true}
