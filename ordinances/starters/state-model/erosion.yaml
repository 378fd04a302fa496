permits:
  erosion:
    only_if: {permits.which: [erosion]}
    cite: $erosion_sections.permit
    name: Erosion control permit
    prefix: EC
    summary: Keeps soil on the site while you build. It is for clearing, digging, filling and grading.

    needed:
      - key: state_agency
        only_if: {erosion_exempt.kinds: [state_agency]}
        when: state_agency
        outcome: not_required
        cite: $erosion_sections.applies
        because: The ordinance does not reach a state agency's work.
      - key: farming
        only_if: {erosion_exempt.kinds: [farming]}
        when: {fact: activity, is: farming}
        outcome: not_required
        cite: $erosion_sections.applies
        because: Runoff from farming is exempt.
      - key: farm_building
        only_if: {erosion_exempt.kinds: [farm_building]}
        when: {fact: activity, is: farm_building}
        outcome: not_required
        cite: $erosion_sections.applies
        because: Farm buildings are exempt.
      - key: forestry
        only_if: {erosion_exempt.kinds: [forestry]}
        when: {fact: activity, is: silviculture}
        outcome: not_required
        cite: $erosion_sections.applies
        because: Runoff from forestry is exempt.
      - key: upkeep
        only_if: {erosion_exempt.kinds: [upkeep]}
        when: {all: [{fact: activity, is: routine_maintenance}, {fact: disturbed_sqft, less_than: $erosion_exempt.upkeep_sqft}]}
        outcome: not_required
        cite: $erosion_sections.applies
        because: Routine upkeep that disturbs less than {0} is exempt.
      - key: transportation
        only_if: {erosion_exempt.kinds: [transportation]}
        when: stand_alone_transportation
        outcome: not_required
        cite: $erosion_sections.applies
        because: A public road, railroad or trail is exempt, unless it is part of a larger development.
      - key: dwelling
        only_if: {erosion_exempt.kinds: [dwelling]}
        when: {fact: activity, is: dwelling}
        outcome: not_required
        cite: $erosion_sections.applies
        because: A house or duplex follows the Uniform Dwelling Code's erosion rules instead.
      - key: federal
        only_if: {erosion_exempt.kinds: [federal]}
        when: federal_exemption
        outcome: staff_decides
        cite: $erosion_sections.applies
        because: A project that federal law exempts from a discharge permit is exempt. The village must see the citation.
      - key: determination
        only_if: erosion_threshold.by_finding
        when: erosion_determination
        outcome: required
        cite: $erosion_sections.applies
        because: The ${office.title} has determined in writing that the site's runoff is likely to do harm.
      - key: any_site
        only_if: {erosion_threshold.reach: [any_site]}
        when: {fact: disturbed_sqft, more_than: 0}
        outcome: required
        cite: $erosion_sections.applies
        because: Construction that disturbs the ground needs a permit, however small the site.
      - key: building
        only_if: {erosion_threshold.also: [building]}
        when: {fact: activity, is: [dwelling, addition, construction, farm_building]}
        outcome: required
        cite: $erosion_sections.applies
        because: Putting up any building needs a permit.
      - key: area
        only_if: erosion_threshold.disturbed_sqft
        when: {fact: whole_disturbed_sqft, $erosion_threshold.counts: $erosion_threshold.disturbed_sqft}
        outcome: required
        cite: $erosion_sections.applies
        because:
          first_of:
            - {only_if: &exceeds {erosion_threshold.counts: [more_than]}, value: "The disturbed area, with any larger development that it is part of, is more than {0}."}
            - The disturbed area, with any larger development that it is part of, is {0} or more.
      - key: volume
        only_if: erosion_threshold.moved_cuyd
        when: {fact: moved_cuyd, $erosion_threshold.counts: $erosion_threshold.moved_cuyd}
        outcome: required
        cite: $erosion_sections.applies
        because:
          first_of:
            - {only_if: *exceeds, value: "The soil that is dug or filled is more than {0}."}
            - The soil that is dug or filled is {0} or more.
      - key: channel
        only_if: erosion_threshold.channel_ft
        when: {fact: channel_ft, $erosion_threshold.counts: $erosion_threshold.channel_ft}
        outcome: required
        cite: $erosion_sections.applies
        because:
          first_of:
            - {only_if: *exceeds, value: "The length of ditch, channel or trench that is disturbed is more than {0}."}
            - The length of ditch, channel or trench that is disturbed is {0} or more.
      - key: slope
        only_if: erosion_threshold.slope_percent
        when: {fact: max_slope_percent, $erosion_threshold.counts: $erosion_threshold.slope_percent}
        outcome: required
        cite: $erosion_sections.applies
        because:
          first_of:
            - {only_if: *exceeds, value: "The steepest slope that is disturbed is more than {0}."}
            - The steepest slope that is disturbed is {0} or more.
      - key: road
        only_if: erosion_threshold.road_ft
        when: {fact: new_road_ft, $erosion_threshold.counts: $erosion_threshold.road_ft}
        outcome: required
        cite: $erosion_sections.applies
        because:
          first_of:
            - {only_if: *exceeds, value: "The length of new road or drive is more than {0}."}
            - The length of new road or drive is {0} or more.
      - key: public_road
        only_if: {erosion_threshold.also: [public_road]}
        when: {fact: activity, is: transportation}
        outcome: required
        cite: $erosion_sections.applies
        because: Work on a public road needs a permit.
      - key: plat
        only_if: {erosion_threshold.also: [plat]}
        when: plat
        outcome: required
        cite: $erosion_sections.applies
        because: Work that needs a subdivision plat needs a permit.
      - {key: otherwise, outcome: not_required, cite: $erosion_sections.applies, because: The work reaches none of the ordinance's limits.}
    determination:
      only_if: erosion_threshold.by_finding
      cite: $erosion_sections.applies
      fact: erosion_determination
      grounds: >-
        The site's runoff is likely to overload the drainage or the water that receives it, erode a channel unduly,
        pollute by scouring or carrying sediment, or put property or people at risk.

    cites:
      fee: $erosion_sections.fees
      information: $erosion_sections.permit
      disapproval: $erosion_sections.permit
      added_conditions: $erosion_sections.permit
      mep: $erosion_sections.standards
      variance: $appeals.section

    steps:
      intake: [clerk, $office.role]
      review: [$office.role]
      inform: [clerk, $office.role]
      determine: [$office.role]
      inspect: $office.inspectors

    board: {only_if: erosion_review.board, body: $erosion_review.board, cite: $erosion_sections.permit}
    neighbors: {only_if: erosion_review.neighbor_days, days: $erosion_review.neighbor_days, cite: $erosion_sections.permit}
    first_round:
      decision: erosion.decision
      deemed_approval: {only_if: erosion_silence.approves, value: erosion.deemed_approval}
    after_information:
      decision: erosion.after_information
      deemed_approval: {only_if: erosion_silence.approves, value: erosion.deemed_after_information}
    term:
      only_if: erosion_term.days
      clock: erosion.permit_term
      or_until: {only_if: erosion_term.or_building_permit, value: building_permit_ends}

    files:
      erosion_plan:
        cite: $erosion_sections.permit
        label: Erosion control plan
        hint: The plan with its site map. For a shed or garage, that can be a photo of your own drawing of the lot, with the digging, the soil pile and the silt fence.
        required: true
        versioned: true

    plan_name: Erosion and sediment control plan
    plans:
      - {key: erosion, name: Erosion and sediment control plan, cite: $erosion_sections.plan}
    plan:
      - key: statement
        cite: $erosion_sections.plan
        title: The plan statement
        when: erosion_determination
        items:
          - {key: statement_site, cite: $erosion_sections.plan, text: A short account of the site}
          - {key: statement_schedule, cite: $erosion_sections.plan, text: When each stage of the work will be done}
          - {key: statement_practices, cite: $erosion_sections.plan, text: The controls that will be used}
          - {key: statement_map, cite: $erosion_sections.plan, text: A map of the site}

      - key: narrative
        cite: $erosion_sections.plan
        title: The description of the work
        items:
          - key: names
            cite: $erosion_sections.plan
            text: Who owns or develops the site, and any consulting firm with its contact person, with addresses
          - key: description
            cite: $erosion_sections.plan
            text: What the site is like and what will be built, with the disturbed area drawn on a USGS 7.5-minute map
            plain: What is the lot like, and what will you build? The village also asks for the spot to be marked on a USGS topographic map, which you can add as a file.
          - key: sequence
            cite: $erosion_sections.plan
            text: The order of the work, from clearing to landscaping
            hint: Say when and where clearing starts, how long soil lies bare, and when controls and lasting cover go in.
          - key: areas
            cite: $erosion_sections.plan
            text: How large the site is, and how much of it will be disturbed
          - key: soil_loss
            cite: $erosion_sections.plan
            only_if: erosion_standards.soil_loss_tons
            when: {only_if: erosion_standards.from_sqft, value: held_to_figures}
            text: Calculations showing that no more than ${erosion_standards.soil_loss_tons} tons of sediment an acre leave the site in a year
            plain: How many tons of soil could wash off the site in a year? An engineer usually works this out.
          - key: runoff_coefficient
            cite: $erosion_sections.plan
            text: The site's estimated runoff coefficient, before the work and after
            plain: What share of the rain runs off the lot now, and what share will once you have built?
          - key: sediment_reduction
            cite: $erosion_sections.plan
            when: {only_if: erosion_standards.from_sqft, value: held_to_figures}
            text: Calculations of the percent by which the controls cut a year's sediment, against having none
            plain: How much of the washed-off soil will your controls catch? An engineer usually works this out.
          - key: soils
            cite: $erosion_sections.plan
            text: What is already known of the topsoil and subsoil
            plain: What kind of soil is on top, and what is under it? For example, black dirt over clay.
          - key: groundwater
            cite: $erosion_sections.plan
            text: How deep the groundwater is, where the NRCS soil survey says
            plain: How far down is the groundwater? The federal soil survey may say.
          - key: receiving_water
            cite: $erosion_sections.plan
            text: The first named stream or lake that the site drains to, from the USGS map
            plain: Which named stream or lake does the water from your lot reach first?

      - key: map
        cite: $erosion_sections.plan
        title: The site map
        items:
          - key: scale
            cite: $erosion_sections.plan
            text: The scale, and contour lines
            plain: Which map of the lot has contour lines, to show the height of the ground? Your sketch is to scale, but it draws none.
          - key: existing
            cite: $erosion_sections.plan
            text: The land as it is now, with its slopes, plants, drainage, roads and waters
            hint: Include watercourses and wetlands next door, and any 100-year floodplain, flood fringe or floodway.
            plain: Which map shows the lot as it is now, with its slopes, trees, ditches, streets and any water or floodplain?
          - key: boundaries
            cite: $erosion_sections.plan
            text: The edges of the construction site
            plain: Which map shows the edges of the lot?
          - key: drainage
            cite: $erosion_sections.plan
            text: "Which way water will run after grading, and how steeply"
            plain: Which way will water run when you have finished, and how steep will the ground be?
          - {key: disturbance, cite: $erosion_sections.plan, text: Where soil will be disturbed}
          - key: controls
            cite: $erosion_sections.plan
            text: "Where the main controls go, such as silt fence"
            plain: Where will you put silt fence, or anything else that holds soil back?
          - {key: stabilized, cite: $erosion_sections.plan, text: Where the ground will be stabilized}
          - {key: planted, cite: $erosion_sections.plan, text: What will be seeded or planted afterwards}
          - key: discharge_points
            cite: $erosion_sections.plan
            text: Wetlands on the site, and where runoff enters a water or wetland up to a quarter mile downstream
            plain: Does your water run into a stream, pond or wetland within a quarter mile? If so, where?
          - key: infiltration
            cite: $erosion_sections.plan
            text: Where runoff will soak in once the work is done
            plain: Will you build a rain garden, or another place for water to soak in? If so, where?
          - key: wetland_acreage
            cite: $erosion_sections.plan
            text: How many acres of the site are wetland, and each point of discharge to a water or wetland
            plain: How much of your lot is wetland, and where does water from the lot run into a wetland, stream or pond?
          - key: nearby_waters
            cite: $erosion_sections.plan
            text: Every surface water and wetland up to a mile away
            plain: Which map shows the streams, ponds and wetlands within a mile of the lot?
          - {key: grid, cite: $erosion_sections.plan, text: A reference grid over the whole map}

      - key: practices
        cite: $erosion_sections.plan
        title: The erosion controls
        items:
          - key: timing
            cite: $erosion_sections.plan
            text: Which controls go with each stage of the work, and when they go in
          - key: stabilization
            cite: $erosion_sections.plan
            text: How and when bare ground is covered, for the time being and for good, keeping what plants you can
          - key: diversion
            cite: $erosion_sections.plan
            text: Structures that turn water away from bare soil or hold it back
            hint: They go on upland soil, unless the ${office.title} agrees otherwise in writing.
            plain: How will you steer water from uphill, or from downspouts, away from the bare soil?
          - key: overland_flow
            cite: $erosion_sections.plan
            text: How water running over the ground is managed
            plain: How will you slow the water that runs across the bare soil?
          - key: channel_sediment
            cite: $erosion_sections.plan
            text: How sediment is caught in ditches and channels
            plain: If water from the work runs into a ditch, how will you catch the soil in it?
          - {key: staging, cite: $erosion_sections.plan, text: How the work is staged to keep little soil bare at once}
          - key: inlets
            cite: $erosion_sections.plan
            text: How storm drains downhill are protected
            plain: If there is a storm drain downhill, how will you keep soil out of it?
          - key: tracking
            cite: $erosion_sections.plan
            text: How mud is kept off the street at each entrance, and cleaned up if it gets off the site
          - {key: waste, cite: $erosion_sections.plan, text: How building materials and waste are disposed of}
          - key: drainageways
            cite: $erosion_sections.plan
            text: How drainageways are kept from eroding
            plain: If a ditch or swale crosses the lot, how will you keep it from washing out?
          - key: stockpiles
            cite: $erosion_sections.standards
            text: How piles of soil are kept from washing away
            hint: Any pile that stays for more than ${figures.stockpile_days} days needs a control.
          - {key: final_cover, cite: $erosion_sections.plan, text: Lasting cover put down promptly after final grading}
          - {key: dust, cite: $erosion_sections.plan, text: How dust is kept down}
          - key: outfalls
            cite: $erosion_sections.plan
            text: Devices that slow the water at outlets and along outfall channels, where they are needed
            plain: If a pipe or channel lets water out, how will you keep that water from digging a hole?
          - key: dewatering
            cite: $erosion_sections.standards
            text: How sediment is kept out of water that is pumped from the site
          - key: chemicals
            cite: $erosion_sections.standards
            text: How cement, chemicals and other building materials are kept out of runoff

      - key: large_site
        cite: $erosion_sections.standards
        title: More for a site of ${figures.large_site_sqft:area} or more
        when: large_site
        items:
          - key: wash_water
            cite: $erosion_sections.standards
            text: How untreated water from washing vehicles and wheels is kept out of runoff
          - key: keep_vegetation
            cite: $erosion_sections.standards
            text: Which plants are left standing, above all beside water
          - key: topsoil
            cite: $erosion_sections.standards
            text: How topsoil is saved and compaction limited
          - key: steep_slopes
            cite: $erosion_sections.standards
            text: How work on slopes of ${figures.steep_slope_percent}% or steeper is kept to the least
          - key: spills
            cite: $erosion_sections.standards
            text: How spills are prevented and dealt with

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
        only_if: erosion_standards.soil_loss_tons
        title: Soil loss
        cite: $erosion_sections.standards
        requires: From first grading to final stabilization, no more than {limit} may leave the site.
        unless: &small_site
          - only_if: erosion_standards.from_sqft
            when: {not: held_to_figures}
            cite: $erosion_sections.standards
            because: No figure is set for a site this small.
        proposed: soil_loss_tons
        at_most: $erosion_standards.soil_loss_tons
        relief: [mep, variance]
      - key: sediment_cut
        only_if: erosion_standards.sediment_percent
        title: Sediment
        cite: $erosion_sections.standards
        requires: The controls cut a year's sediment by {limit} or more, against having none.
        unless: *small_site
        proposed: sediment_cut_percent
        at_least: $erosion_standards.sediment_percent
        relief: [mep, variance]
      - key: sediment_volume
        only_if: erosion_standards.sediment_cuyd
        title: Sediment by volume
        cite: $erosion_sections.standards
        requires: No more than {limit} may leave the site.
        unless: *small_site
        proposed: sediment_cuyd
        at_most: $erosion_standards.sediment_cuyd
        relief: [mep, variance]
      - key: erosion_map_scale
        only_if: erosion_standards.map_scale
        title: Map scale
        cite: $erosion_sections.plan
        requires: The site map is at {limit} or finer.
        proposed: erosion_map_scale
        at_most: $erosion_standards.map_scale
        seen_on_plan: true
        relief: [variance]
      - key: erosion_contours
        only_if: erosion_standards.contour_ft
        title: Contours
        cite: $erosion_sections.plan
        requires: Contours are no more than {limit} apart.
        proposed: erosion_contour_ft
        at_most: $erosion_standards.contour_ft
        seen_on_plan: true
        relief: [variance]
      - key: controls
        title: Erosion controls
        cite: $erosion_sections.standards
        requires: The controls meet the technical standards, cover each source of sediment, and act before runoff reaches a water.
        finding: true
        relief: [mep, variance]

    soil_loss: {only_if: erosion_standards.soil_loss_tons, cite: $erosion_sections.standards, counts: discharged}

    right_of_entry:
      key: right_of_entry
      cite: $erosion_sections.permit
      text: >-
        By applying, I allow the ${office.title} or a designee onto the site to gather what is needed to review
        the plan.
    appeal:
      key: appeal
      cite: $appeals.section
      text: >-
        Anyone aggrieved by this decision may appeal to the ${appeals.body}. Put your grounds in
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
        only_if: erosion_duties.start_hours
        cite: $erosion_sections.permit
        text: Tell the ${office.title} within {erosion.start_notice} of starting to disturb any ground.
      - key: bmp_notice
        only_if: erosion_duties.control_days
        cite: $erosion_sections.permit
        text: Each time an erosion or sediment control is installed, tell the ${office.title} within {erosion.bmp_notice}.
      - key: changes
        cite: $erosion_sections.permit
        text: Have written permission from the ${office.title} before you amend the plan.
      - key: amend
        cite: $erosion_sections.plan
        text: >-
          Amend the plan if it fails to cut the pollution in the site's runoff, or if a change that it does not cover,
          in how the site is designed, built, run or kept up, could reasonably let pollutants reach waters of the state.
      - key: controls_first
        cite: $erosion_sections.standards
        text: Have the erosion and sediment controls in place before you disturb any ground.
      - key: install
        cite: $erosion_sections.permit
        text: Put in every control that the approved plan calls for.
      - key: maintain
        cite: $erosion_sections.permit
        text: >-
          Keep up the road drainage, the stormwater drainage, the controls and every other facility that the plan
          names.
      - key: repair
        cite: $erosion_sections.permit
        text: >-
          If the work silts up or erodes a neighboring surface or drainageway, repair it.
      - key: inspect
        only_if: erosion_duties.keeps_log
        cite: $erosion_sections.permit
        text: >-
          Check the controls at least weekly, and within {erosion.rain_inspection} after any rain of
          ${erosion_duties.rain_inches} in. or more that causes runoff while construction is active. Repair what needs it.
          For each check, write in the site's erosion control log what was found, the date, who checked, and what phase
          the work has reached.
      - key: entry
        cite: $erosion_sections.permit
        text:
          first_of:
            - only_if: {erosion_enforcement.powers: [village_work]}
              value: >-
                Let the ${office.title} or a designee onto the site, to check that the plan is followed or to do the
                work needed to bring the site into line with it. Have a copy of the plan on the site.
            - >-
              Let the ${office.title} or a designee onto the site, to check that the plan is followed. Have a copy of
              the plan on the site.
      - key: final_stabilization
        cite: $erosion_sections.standards
        text: When work on any part of the site ends at final grade, begin stabilizing that part for good.
      - key: temporary_stabilization
        cite: $erosion_sections.standards
        text: When earthwork stops for what will be more than ${figures.pause_days} calendar days, begin stabilizing the ground for the time being.
      - key: until_stabilized
        cite: $erosion_sections.permit
        text: Keep the needed controls working for as long as construction lasts, and until the site is finally stabilized.
      - key: remove_controls
        cite: $erosion_sections.standards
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
          cite: $erosion_sections.permit
          marks: started
          within: {only_if: erosion_duties.start_hours, value: erosion.start_notice}
          text:
            first_of:
              - only_if: erosion_duties.start_hours
                value: Tell the village before you first disturb the ground, or within {erosion.start_notice} after.
              - Tell the village when you first disturb the ground.
        - key: control
          only_if: erosion_duties.control_days
          label: A control is installed
          cite: $erosion_sections.permit
          within: erosion.bmp_notice
          text: Each time that a control goes in, tell the village within {erosion.bmp_notice}.
        - key: stabilization
          label: Final stabilization
          cite: $erosion_sections.permit
          marks: finished
          text: When the work is over, and perennial plants cover at least ${figures.cover_percent}% of the open ground or something as lasting does, tell the village.
      amendment:
        cite: $erosion_sections.permit
        text: Have written permission before you change the plan.
        order: $erosion_sections.plan
      extension: {only_if: erosion_term.extension_days, cite: $erosion_sections.permit, clock: erosion.extensions}
      log:
        only_if: erosion_duties.keeps_log
        cite: $erosion_sections.permit
        every: erosion.weekly_inspection
        after_rain: erosion.rain_inspection
        rain_inches: $erosion_duties.rain_inches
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
        cite: {first_of: [$erosion_inspections.section, $erosion_sections.permit]}
        every: {only_if: erosion_inspections.every_days, value: erosion.village_inspection}
        season:
          only_if: erosion_inspections.by_season
          first_month: $erosion_inspections.first_month
          last_month: $erosion_inspections.last_month
          visits_a_month: $erosion_inspections.visits_a_month
          visits_outside: $erosion_inspections.visits_outside
        items:
          perimeter: Silt fence and other perimeter controls
          tracking: Tracking pad, and mud on the street
          inlets: "Inlets, ditches and outlets"
          stockpiles: Stockpiles and bare ground
          stabilizing: "Cover is begun at final grade, and for a pause of over ${figures.pause_days} days"
          timing: "Controls go in before the digging, and come out when not needed"
          waste: "Pumped water, wash water and waste"
          papers: The plan and any log are on the site
      guarantee: {only_if: erosion_duties.guarantee, cite: $erosion_sections.permit, kinds: [Surety bond, Irrevocable letter of credit]}

    variance:
      decided_by: board
      other_provisions: any other part of the ordinance
      findings:
        - {key: public_interest, cite: $appeals.section, text: It is not contrary to the public interest.}
        - {key: hardship, cite: $appeals.section, text: "Because of special conditions, enforcing the rule to the letter would be an unnecessary hardship."}

    enforcement:
      cite: $erosion_sections.enforcement
      sections:
        "${erosion_sections.permit} (permit required)": Work with no permit
        "${erosion_sections.permit} (notice of start)": {only_if: erosion_duties.start_hours, value: No notice of the start of work}
        "${erosion_sections.permit} (changes)": The plan was changed without permission
        "${erosion_sections.permit} (installing controls)": Controls in the plan were not installed
        "${erosion_sections.permit} (upkeep)": Controls or drainage were not kept up
        "${erosion_sections.permit} (repairs)": Damage next door or to a drainageway was not repaired
        "${erosion_sections.permit} (site log)": {only_if: erosion_duties.keeps_log, value: Inspections were not made or not logged}
        "${erosion_sections.plan} (amendments)": The plan was not amended when it had to be
        "${erosion_sections.standards} (controls first)": Ground was disturbed before the controls were in
        "${erosion_sections.standards} (final stabilization)": Stabilizing did not begin at final grade
        "${erosion_sections.standards} (temporary stabilization)": Stabilizing did not begin for a pause of over ${figures.pause_days} days
        "${erosion_sections.standards} (removing controls)": Controls that are no longer needed were left in
      notice:
        certified_mail: $erosion_enforcement.certified_mail
        time_to_correct: {only_if: erosion_enforcement.days_to_correct, value: erosion.time_to_correct}
        cite: $erosion_sections.enforcement
        further:
          - only_if: {erosion_enforcement.powers: [stop_work]}
            value: Post a stop-work order (${erosion_sections.enforcement}).
          - only_if: {erosion_enforcement.powers: [revocation]}
            value: Revoke any permit (${erosion_sections.enforcement}).
          - only_if: {erosion_enforcement.powers: [village_work]}
            value: Do the work itself, at your cost (${erosion_sections.enforcement}).
          - Ask a court for an order (${erosion_sections.enforcement}).
          - only_if: erosion_forfeiture.most
            value: Ask a court for a forfeiture for each day (${erosion_sections.enforcement}).
      stop_work:
        only_if: {erosion_enforcement.powers: [stop_work]}
        cite: $erosion_sections.enforcement
        grounds:
          no_permit: Work is going on without a permit (${erosion_sections.enforcement})
          bad_faith: The plan is not being carried out in good faith (${erosion_sections.enforcement})
          conditions: The permit's conditions are not being met (${erosion_sections.enforcement})
        scope: All construction on this site must stop, apart from work to correct the violation.
        ends: This order stands until the ${office.title} retracts it (${erosion_sections.enforcement}).
        notice_of_intent: {only_if: {erosion_enforcement.powers: [village_work]}, value: $erosion_sections.enforcement}
        revocation_after: {only_if: erosion_enforcement.revocation_wait, value: erosion.revocation_wait}
        intent_after: {only_if: erosion_enforcement.intent_wait, value: erosion.intent_wait}
        work_after: {only_if: erosion_enforcement.work_wait, value: erosion.work_wait}
      revocation: {only_if: {erosion_enforcement.powers: [revocation]}, value: $erosion_sections.enforcement}
      holds_occupancy: {only_if: erosion_enforcement.holds_occupancy, value: $erosion_sections.enforcement}
      service_by_email: {only_if: erosion_enforcement.by_email, value: $erosion_sections.enforcement}
      referral: $erosion_sections.enforcement
      court: {cease_and_desist: $erosion_sections.enforcement, injunction: $erosion_sections.enforcement, warrant: Wis. Stat. § 66.0119}
      abatement:
        work:
          only_if: {erosion_enforcement.powers: [village_work]}
          cite: $erosion_sections.enforcement
          label: Work needed to comply
          needs:
            first_of:
              - {only_if: {erosion_enforcement.powers: [stop_work]}, value: [posted_order, notice_of_intent]}
              - [notice_overdue]
          interest: $erosion_enforcement.interest
          percent_a_month: $erosion_enforcement.percent_a_month
          collected_as: $erosion_enforcement.collected_as
          basis: $erosion_sections.enforcement
      forfeiture:
        only_if: erosion_forfeiture.most
        cite: $erosion_sections.enforcement
        least: $erosion_forfeiture.least
        most: $erosion_forfeiture.most
        costs: $erosion_forfeiture.costs
