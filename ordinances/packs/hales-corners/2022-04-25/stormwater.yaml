permits:
  stormwater:
    cite: § 445-7.9
    name: Stormwater permit
    prefix: SW
    summary: Covers the runoff from the finished site. It is mostly for work that disturbs ${figures.stormwater_sqft:area} or more.

    needed:
      - {when: state_agency, outcome: not_required, cite: § 445-7.4C, because: The article does not reach a state agency's work.}
      - when:
          all:
            - stormwater_determination
            - any:
                - exempt_from_both_articles
                - {fact: activity, is: [farm_building, underground_utility]}
                - all:
                    - stormwater_site
                    - &little_hard_surface
                      all: [{fact: connected_percent, less_than: 10}, {fact: total_impervious_sqft, less_than: one_acre}]
        outcome: staff_decides
        cite: § 445-7.4A(2), (3)
        because: The village has found a risk, but the site is exempt, and the text does not say which prevails.
      - when: stormwater_determination
        outcome: required
        cite: § 445-7.4A(3)
        because: The zoning administrator has determined in writing that the site's runoff is likely to do harm.
      - when: {fact: activity, is: [farming, farm_building]}
        outcome: not_required
        cite: § 445-7.4A(2)(b), (e)
        because: Farming and farm facilities are exempt.
      - {when: {fact: activity, is: silviculture}, outcome: not_required, cite: § 445-7.4A(2)(c), because: Runoff from forestry is exempt.}
      - when: {all: [{fact: activity, is: routine_maintenance}, {fact: disturbed_sqft, less_than: five_acres}]}
        outcome: not_required
        cite: § 445-7.4A(2)(d)
        because: Routine upkeep that disturbs less than {0} is exempt.
      - when: {fact: activity, is: underground_utility}
        outcome: not_required
        cite: § 445-7.4A(2)(f)
        because: Buried utilities are exempt. Anything built above ground with them is not.
      - when: {not: stormwater_site}
        outcome: not_required
        cite: § 445-7.4A(1)
        because: The article starts at ${figures.stormwater_sqft:area} of disturbed ground, counting any larger development.
      - when: {all: [*little_hard_surface, {fact: common_plan_sqft, more_than: disturbed_sqft}]}
        outcome: staff_decides
        still_applies: [protective_area]
        cite: §§ 445-6.5, 445-7.4A(2)(a)
        because: Alone, this site has little enough hard surface to be exempt. The text does not say whether the rest of the larger development counts too.
      - when: *little_hard_surface
        outcome: not_required
        still_applies: [protective_area]
        cite: § 445-7.4A(2)(a)
        because: A site is exempt if less than {0} of the disturbed area is connected hard surface, and it has less than {1} of hard surface in all.
      - {outcome: required, cite: "§§ 445-7.4A(1), 445-7.9A", because: "${figures.stormwater_sqft:Area} or more is disturbed, counting any larger development, and no exemption applies."}
    determination:
      cite: § 445-7.4A(3)
      fact: stormwater_determination
      grounds: >-
        The site's runoff is likely to overload the drainage or the water that receives it, erode a channel unduly, or
        pollute by scouring or carrying sediment.

    cites:
      fee: §§ 445-7.9B(1), 445-7.13
      information: § 445-7.9C(4)
      disapproval: § 445-7.9C(3)
      # The subsection on special conditions is missing from our copy of the article.
      added_conditions: §§ 445-7.8G, 445-7.9D(3)
      stricter_requirements: § 445-7.8G
      fee_in_lieu: § 445-7.8F(3)
      mep: § 445-7.6
      variance: § 445-7.16A
    fee_is_refundable: false

    steps:
      intake: [clerk, zoning_administrator]
      review: [zoning_administrator]
      inform: [clerk, zoning_administrator]
      determine: [zoning_administrator]
      # The article says “or designee”. Give the inspector's role only to such a person.
      inspect: [zoning_administrator, inspector]
    first_round: {decision: stormwater.decision, deemed_approval: stormwater.deemed_approval}
    after_information: {decision: stormwater.after_information, deemed_approval: stormwater.deemed_approval}
    # Our copy of the article gives the permit no term, so none is computed.

    files:
      stormwater_plan: {cite: § 445-7.9B(1), label: Stormwater management plan, hint: With its maps and computations., required: true, versioned: true}
      maintenance_agreement:
        cite: §§ 445-7.9B(1), 445-7.11
        label: Maintenance agreement
        stamped: false
        hint: Only if you propose your own. Otherwise the village's form is filled in from your plan.
        required: false
        versioned: true

    plan_name: Stormwater management plan
    plans:
      - {key: stormwater, name: "Stormwater management plan, certified by a professional engineer", cite: § 445-7.10A}
    plan_facts: [designer, engineer_license, legal_description, practices]
    plan:
      - key: general
        cite: § 445-7.10A
        title: The plan's general contents
        items:
          - {key: people, cite: § 445-7.10A(1), text: "How to reach the owner, developer, engineer, installer and whoever maintains the practices at first"}
          - {key: legal, cite: § 445-7.10A(2), text: "The property's legal description, by government survey or by lot and block"}
          - {key: installation, cite: § 445-7.10A(5), text: "What each practice is, and when it goes in"}
          - {key: upkeep, cite: § 445-7.10A(6), text: "What upkeep each practice needs over its life, and when"}
          - {key: costs, cite: § 445-7.10A(7), text: "What each practice will cost to build, run and maintain"}
          - {key: requested, cite: § 445-7.10A(8), text: Anything else that the zoning administrator has asked for in writing}
          - {key: certified, cite: § 445-7.10A(9), text: "A licensed professional engineer's certification of the investigations, designs, computations and drawings"}
      - key: before
        cite: § 445-7.10A(3)
        title: The site before development
        items:
          - {key: before_location, cite: § 445-7.10A(3)(a), text: "On the map, where the site is, with its legal description"}
          - {key: before_soils, cite: § 445-7.10A(3)(a), text: "The main soils and their hydrologic groups, and the present cover and its condition"}
          - {key: before_drainage, cite: § 445-7.10A(3)(a), text: "Contours and drainage, far enough onto neighboring land to show runoff coming and going"}
          - {key: before_flow, cite: § 445-7.10A(3)(a), text: "Flow paths and directions, and the watershed boundaries used"}
          - {key: before_waters, cite: § 445-7.10A(3)(a), text: "Waters and wetlands on or beside the site, and any watercourse that it affects or is affected by"}
          - {key: before_floodplain, cite: § 445-7.10A(3)(a), text: "The 100-year floodplain, wells, and wellhead protection areas"}
          - {key: before_computations, cite: § 445-7.10A(3)(b), text: "Hydrology and pollutant computations, with their assumptions, keyed to the map"}
      - key: after
        cite: § 445-7.10A(4)
        title: The site after development
        items:
          - {key: natural_features, cite: § 445-7.10A(4)(a), text: How the land's natural shape and cover are kept and used}
          - {key: wellhead, cite: § 445-7.10A(4)(b), text: Any limits that wellhead protection puts on the practices}
          - {key: after_cover, cite: § 445-7.10A(4)(c), text: "On the map, the pervious areas with their cover, and all buildings and pavement"}
          - {key: after_drainage, cite: § 445-7.10A(4)(c), text: "Finished contours, drainage onto and off the site, and flow paths"}
          - {key: easements, cite: § 445-7.10A(4)(c), text: "Drainage easements with their dimensions, and maintenance easements"}
          - {key: after_practices, cite: § 445-7.10A(4)(c), text: "Each practice with the area that drains to it, and the way to the nearest adequate outlet"}
          - {key: after_waters, cite: § 445-7.10A(4)(c), text: "The watershed boundaries used, and any change to waters and wetlands"}
          - {key: after_computations, cite: § 445-7.10A(4)(d), text: "Hydrology and pollutant computations for each discharge point, keyed to the map"}
          - {key: borings, cite: § 445-7.10A(4)(e), text: What the soil and groundwater investigations found}
          - {key: drawings, cite: § 445-7.10A(4)(f), text: "Drawings of each permanent practice and conveyance, with sections and profiles"}
      - key: agreement
        cite: § 445-7.11B
        title: The maintenance agreement
        items:
          - {key: facilities, cite: § 445-7.11B(1), text: "Which facilities it covers, and the area that they serve"}
          - {key: schedule, cite: § 445-7.11B(2), text: A schedule of upkeep that agrees with the plan}
          - {key: responsible, cite: § 445-7.11B(3), text: Who is responsible in the long term}
          - {key: duty, cite: § 445-7.11B(4), text: That party's duty to keep to the schedule}
          - {key: access, cite: § 445-7.11B(5), text: The village's right to come and inspect}
          - {key: records, cite: § 445-7.11B(6), text: "The village's duty to keep public records of its inspections, and to report them and what must be put right"}
          - {key: correction, cite: § 445-7.11B(7), text: "Notice of problems, and their correction in the time that the village sets"}
          - {key: self_help, cite: § 445-7.11B(8), text: The village's right to do the work itself and collect the cost as a special charge}

    standards:
      - key: tss
        title: Suspended solids
        cite: § 445-7.8D(1)(a)
        requires: New and infill development cuts suspended solids by ${figures.new_percent}%, and redevelopment by ${figures.redevelopment_percent}% of the load from parking and roads.
        unless:
          - &swale_road
            when: road_with_swales
            result: staff_decides
            cite: § 445-7.8D(6)
            because: A transportation facility whose swales meet the swale standard is taken to meet this one.
        proposed: tss_reduction_percent
        at_least: {by: development, table: {new: $figures.new_percent, infill: $figures.new_percent, redevelopment: {greatest: [$figures.redevelopment_percent, older_tss_percent]}}}
        relief: &every_relief [mep, variance, off_site, fee_in_lieu]
      - key: peak_1yr
        title: One-year peak
        cite: § 445-7.8D(2)(a)
        requires: At each discharge point, the one-year, 24-hour peak is no higher than before development.
        unless: &no_peak_control
          - when: &into_a_large_water {any: [{fact: receiving_lake_acres, more_than: 5000}, {fact: receiving_stream_sqmi, more_than: 500}]}
            cite: § 445-7.8D(2)(b)[1]
            because: The site discharges straight into a lake of over {0}, or a stream that drains more than {1}.
          - {when: small_infill, cite: "§ 445-7.8D(2)(b)[3]", because: "Infill of under ${figures.small_site_acres:words} acres is exempt."}
          - when: {fact: development, is: redevelopment}
            result: staff_decides
            cite: § 445-7.8D(2)(b)
            because: Exemption [2] is missing from our copy. The state's model ordinance exempts redevelopment there. Check the official text.
          - *swale_road
        each: peaks
        where: {fact: storm_years, exactly: 1}
        per: point
        proposed: post_cfs
        at_most: pre_cfs
        relief: *every_relief
      - key: peak_2yr
        title: Two-year peak
        cite: § 445-7.8D(2)(a)
        requires: At each discharge point, the two-year, 24-hour peak is no higher than before development.
        unless: *no_peak_control
        each: peaks
        where: {fact: storm_years, exactly: 2}
        per: point
        proposed: post_cfs
        at_most: pre_cfs
        relief: *every_relief
      - key: predevelopment_cn
        title: Curve number before development
        cite: § 445-7.8D(2)(a), Table 2
        requires: The curve number is no higher than Table 2's, prorated by area.
        unless:
          - when:
              any:
                - small_infill
                - all: [*into_a_large_water, {any: [{fact: soil_rate_in_hr, less_than: $figures.slow_soil_in_hr}, clay_horizon]}]
            cite: § 445-7.8D(2)(b), (3)(b) to (d)
            because: Table 2 serves only peak control and infiltration, and the site owes neither.
          - when: {all: [{given: predevelopment}, {some: predevelopment, where: {fact: cover, is: developed}}]}
            result: staff_decides
            cite: § 445-7.8D(2)(a), Table 2
            because: Table 2 has no number for land that is already developed.
        proposed: predevelopment_cn
        at_most:
          ratio:
            - over: predevelopment
              total:
                product:
                  - acres
                  - by: cover
                    table:
                      woodland: {by: soil, table: &woodland {A: 30, B: 55, C: 70, D: 77}}
                      grassland: {by: soil, table: &grassland {A: 39, B: 61, C: 71, D: 78}}
                      cropland: {by: soil, table: &cropland {A: 55, B: 69, C: 78, D: 83}}
            - {over: predevelopment, total: acres}
        relief: [variance]
      - key: methods
        title: Methods
        cite: §§ 445-7.7, 445-7.8D(1)(c), D(2)(a), F(1)
        requires: >-
          The design follows the technical standards, allows for runoff from off the site, and uses TR-55 with Atlas 14
          depths and an MSE3 or MSE4 storm, unless TP-40 and Type II are allowed in this case. Its average year is
          Milwaukee's rain from March 28 to December 6, 1969. Practices on or off the site are placed as NR 151.003 allows.
        finding: true
        relief: [variance]
      - key: infiltration
        title: Infiltration
        cite: § 445-7.8D(3)(a)
        requires: >-
          The site infiltrates ${figures.low_infiltration_percent}% of what it did before if up to ${figures.low_connected_percent}% of it is connected hard surface, ${figures.middle_infiltration_percent}% if up to
          ${figures.high_connected_percent}% is, and otherwise ${figures.high_infiltration_percent}%.
        unless:
          - {when: small_infill, cite: "§ 445-7.8D(3)(c)[2][d]", because: "Infiltration is optional for infill of under ${figures.small_site_acres:words} acres."}
          - {when: {fact: soil_rate_in_hr, less_than: $figures.slow_soil_in_hr}, cite: "§ 445-7.8D(3)(d)[3][a]", because: "Infiltration is optional where the soil takes less than {0}."}
          - {when: clay_horizon, cite: "§ 445-7.8D(3)(d)[3][b]", because: Infiltration is optional over a clayey horizon.}
          - {when: optional_sources_only, result: staff_decides, cite: "§ 445-7.8D(3)(c)[2]", because: The plan says that all of its runoff is from sources whose infiltration is optional. Confirm that.}
          - when: {fact: development, is: redevelopment}
            result: staff_decides
            cite: § 445-7.8D(3)(c)[2]
            because: Exemption [c] is missing from our copy, and may be for redevelopment. Check the official text.
          - *swale_road
        proposed: infiltration_percent
        at_least:
          bands:
            - {when: {fact: connected_percent, at_most: $figures.low_connected_percent}, then: $figures.low_infiltration_percent}
            - {when: {fact: connected_percent, at_most: $figures.high_connected_percent}, then: $figures.middle_infiltration_percent}
            - {then: $figures.high_infiltration_percent}
        also_met:
          cite: § 445-7.8D(3)(a)
          because: The infiltration area reaches the cap of {0}, and no more is required.
          when:
            fact: infiltration_area_sqft
            at_least: {product: [site_sqft, {bands: [{when: {fact: connected_percent, at_most: $figures.low_connected_percent}, then: 0.01}, {then: 0.02}]}]}
        relief: *every_relief
      - key: separation
        title: Separation from groundwater and bedrock
        cite: § 445-7.8D(3)(d)[2], Table 3
        requires: The practice is ${figures.separation_roads_ft} feet clear for commercial parking and roads and arterials, ${figures.separation_roofs_ft} foot for roofs to a buried practice, and otherwise ${figures.separation_other_ft} feet.
        unless: &no_table_3
          - &nothing_infiltrated {when: nothing_infiltrated, cite: § 445-7.8D(3), because: The plan has no infiltration practice.}
          - {when: {fact: infiltration_source, is: roof_to_surface}, cite: "§ 445-7.8D(3)(d)[2], Table 3", because: None is set for roofs that drain to a practice on the surface.}
        proposed: separation_ft
        at_least: {by: infiltration_source, table: {parking_or_road: $figures.separation_roads_ft, arterial_road: $figures.separation_roads_ft, roof_to_subsurface: $figures.separation_roofs_ft, other: $figures.separation_other_ft}}
        relief: [variance]
      - key: soil_column
        title: Soil under the practice
        cite: §§ 445-7.5, 445-7.8D(3)(d)[2], Table 3
        requires: >-
          Under each practice there is a filtering layer (3 feet with 20% fines, 5 feet with 10%, or an engineered equal),
          or for roof runoff, soil finer than coarse sand. Any practice besides the one whose depth is given has the
          separation that Table 3 sets for its own runoff.
        unless: *no_table_3
        finding: true
        relief: [variance]
      - key: infiltration_sources
        title: Prohibited sources
        cite: § 445-7.8D(3)(c)[1]
        requires: No runoff is infiltrated from fueling, vehicle maintenance or the listed industrial areas.
        unless:
          - *nothing_infiltrated
          - {when: prohibited_source, result: staff_decides, cite: "§ 445-7.8D(3)(c)[1], (f)", because: "Runoff from a prohibited source is infiltrated. That is allowed only if the groundwater standards are shown to be met, or for a roof, with the authority's concurrence."}
        test: {not: prohibited_source}
        relief: [variance]
      - key: infiltration_location
        title: Prohibited locations
        cite: § 445-7.8D(3)(d)[1]
        requires: >-
          No practice is within ${figures.conduit_upgradient_ft} feet upgradient or ${figures.conduit_downgradient_ft} feet downgradient of a direct conduit to groundwater, within
          ${figures.community_well_ft} feet of a community well or NR 812.08's distance of another well, or in contaminated soil.
        unless:
          - *nothing_infiltrated
          - when:
              all:
                - home_or_farm_runoff
                - &near_a_well {all: [{given: community_well_ft}, {fact: community_well_ft, at_most: $figures.community_well_ft}]}
                - not: &barred_for_every_use
                    any:
                      - contaminated_soil
                      - all: [{given: conduit_upgradient_ft}, {fact: conduit_upgradient_ft, at_most: $figures.conduit_upgradient_ft}]
                      - all: [{given: conduit_downgradient_ft}, {fact: conduit_downgradient_ft, at_most: $figures.conduit_downgradient_ft}]
            result: staff_decides
            cite: § 445-7.8D(3)(d)[1][b]
            because: >-
              The practice is within {0} of a community well. The clause lists land uses that leave this runoff out, and
              does not say whether that list limits the rule for community wells, or only that for other wells.
        test: {not: {any: [*barred_for_every_use, *near_a_well]}}
        finding: true
        relief: [variance]
      - key: pretreatment
        title: Pretreatment and groundwater
        cite: § 445-7.8D(3)(f), (g)
        requires: Runoff from parking lots, and from new commercial, industrial and institutional roads, is pretreated, and groundwater standards are kept.
        unless: [*nothing_infiltrated]
        test: {any: [pretreated, {not: {fact: infiltration_source, is: parking_or_road}}]}
        finding: true
        relief: [variance]
      - key: protective_area
        title: Protective areas
        cite: § 445-7.8D(4)(a), (c)[1]
        requires: >-
          Hard surface stays ${figures.outstanding_water_ft} feet from outstanding waters and highly susceptible wetlands, ${figures.stream_or_lake_ft} from streams and lakes,
          ${figures.channel_ft} from large channels, and a tenth of a less susceptible wetland's width (from ${figures.least_wetland_ft} to ${figures.most_wetland_ft} feet).
        unless:
          - &plain_redevelopment
            when: {all: [{fact: development, is: redevelopment}, {not: older_standards}]}
            cite: § 445-7.8D(4)(d)[1]
            because: Redevelopment is exempt.
          - &small_infill {when: small_infill, cite: "§ 445-7.8D(4)(d)[2]", because: "Infill of under ${figures.small_site_acres:words} acres is exempt."}
          - when: {all: [{fact: kind, is: channel}, {fact: drainage_acres, at_most: 130}]}
            cite: § 445-7.8D(4)(a)[9]
            because: A channel that drains {0} or less has no protective area.
          - when: {fact: development, is: redevelopment}
            result: staff_decides
            cite: §§ 445-7.8C, 445-7.8D(4)(d)[1]
            because: Redevelopment is exempt, but must keep any protective area that applied to the older development.
          - {when: {given: water_exemption}, result: staff_decides, cite: "§ 445-7.8D(4)(a), (d)[3] to [5]", because: The plan claims an exemption for this water. Confirm it.}
          - when: {fact: kind, is: other_wetland}
            result: staff_decides
            cite: § 445-7.8D(4)(a)
            because: Width [4] is missing from our copy. A parallel state rule gives other wetlands 50 feet. Check the official text.
          - *swale_road
        each: waters
        proposed: setback_ft
        at_least:
          by: kind
          table:
            outstanding_water: $figures.outstanding_water_ft
            susceptible_wetland: $figures.outstanding_water_ft
            stream: $figures.stream_or_lake_ft
            lake: $figures.stream_or_lake_ft
            degraded_wetland: {least: [$figures.most_wetland_ft, {greatest: [$figures.least_wetland_ft, {product: [0.1, width_ft]}]}]}
            channel: $figures.channel_ft
        relief: [mep, variance]
      - key: wetland_limits
        title: Wetland class and boundary
        cite: § 445-7.8D(4)(a)[7], [8]
        requires: Each wetland is classed by NR 103.03, and its edge is delineated by NR 103.08(1m), after any lawful fill.
        unless:
          - *plain_redevelopment
          - *small_infill
          - when: {not: {some: waters, where: {fact: kind, is: [outstanding_water, susceptible_wetland, degraded_wetland, other_wetland]}}}
            cite: § 445-7.8D(4)(a)
            because: The plan shows no wetland.
        finding: true
        relief: [variance]
      - key: protective_cover
        title: Cover in a protective area
        cite: § 445-7.8D(4)(c)[2]
        requires: Ground disturbed in a protective area gets lasting cover of {limit} or more, and the plan explains the disturbance.
        unless:
          - *plain_redevelopment
          - *small_infill
          - {when: {not: protective_area_disturbed}, cite: "§ 445-7.8D(4)(c)[2]", because: No protective area is disturbed.}
        proposed: protective_cover_percent
        at_least: 70
        finding: true
        relief: [mep, variance]
      - key: fueling
        title: Fueling and vehicle maintenance
        cite: § 445-7.8D(5)
        requires: Practices keep any visible sheen of petroleum out of the runoff.
        unless: [{when: {not: fueling_area}, cite: § 445-7.8D(5), because: The site has no such area.}]
        finding: true
        relief: [mep, variance]
      - key: swales
        title: Swales
        cite: § 445-7.8D(6)(a)
        requires: The swales are vegetated, and meet the velocity, depth, geometry and length criteria of DNR Technical Standard 1005.
        unless:
          - {when: {not: road_with_swales}, cite: § 445-7.8D(6), because: This is not a transportation facility with swales.}
          - when: {fact: daily_traffic, more_than: 2500}
            result: staff_decides
            cite: § 445-7.8D(6)(b)
            because: Above {0}, more than swales may be required for certain waters. Their list is missing from our copy. The road's authority must ask the zoning administrator whether more is needed.
        finding: true
        relief: [mep, variance]
      - key: maintenance_of_effort
        title: Maintenance of effort
        cite: § 445-7.8C
        requires: For solids, peaks, infiltration and protective areas, the site meets the stricter of the older development's standards and today's.
        unless:
          - when: {not: {all: [{fact: development, is: redevelopment}, older_standards]}}
            cite: § 445-7.8C
            because: The work replaces no development that was subject to NR 151.
        finding: true
        relief: [variance]
      - key: general_considerations
        title: Natural features and overflow
        cite: § 445-7.8E
        requires: Natural drainage is kept and used where it can be, and each facility has a safe emergency overflow.
        finding: true
        relief: [variance]
      - key: off_site
        title: Off-site facility
        cite: § 445-7.8F(2)
        requires: The facility is built, is large enough, and has someone bound to maintain it, under a system plan that the village has approved.
        unless: [{when: {not: off_site}, cite: § 445-7.8F, because: The plan uses none.}]
        test: {all: [off_site_in_place, off_site_sized, off_site_maintained]}
        finding: true
        relief: [variance]
      - key: stormwater_map_scale
        title: Map scale
        cite: § 445-7.10A(3)(a), (4)(c)
        requires: The site maps are at {limit} or finer.
        proposed: stormwater_map_scale
        at_most: 40
        seen_on_plan: true
        relief: [variance]
      - key: stormwater_contours
        title: Contours
        cite: § 445-7.10A(3)(a), (4)(c)
        requires: Contours are no more than {limit} apart.
        proposed: stormwater_contour_ft
        at_most: 2
        seen_on_plan: true
        relief: [variance]

    # Article VII has no right of entry for review. This one is the permit's condition.

    hydrology:
      cite: § 445-7.8D(2)(a)
      storms: [{years: 1}, {years: 2}]
      rainfall_from: the NRCS Wisconsin table of Atlas 14 depths by county
      may_allow: The zoning administrator may allow TP-40 depths and the Type II distribution, case by case.
      overflow_cite: § 445-7.8E(2)
      ceilings: {woodland: *woodland, grassland: *grassland, cropland: *cropland}

    right_of_entry:
      key: right_of_entry
      cite: § 445-7.9D(9)
      text: If a stormwater permit is issued, I will let the zoning administrator or a designee onto the property to inspect it.
    appeal:
      key: appeal
      cite: § 445-7.16
      text: >-
        Anyone aggrieved by this decision may appeal to the village's Board of Appeals. Put your grounds in
        writing, and file them at the village office.
    conditions:
      - {key: other_laws, cite: § 445-7.9D(1), text: "Obey every other federal, state and local law that applies. This permit excuses none of them."}
      - {key: build, cite: § 445-7.9D(2), text: Design and build every stormwater measure as the approved plan and this permit say.}
      - key: notices
        cite: § 445-7.9D(3)
        text: >-
          Tell the zoning administrator at least {stormwater.earliest_start} before any work under the plan begins, and
          within {stormwater.completion_notice} after the practices are finished. Give any further notices that a
          condition of this permit schedules, so that the work can be inspected.
      - key: as_built
        cite: § 445-7.9D(4)
        text: >-
          Have a licensed professional engineer certify the practices as built. They must pass the village's final
          inspection, and the village will say in writing what must be changed.
      - key: changes
        cite: § 445-7.9D(5)
        text: Tell the zoning administrator of any significant change that you mean to make to the plan. It may have to be approved first.
      - key: maintain
        cite: § 445-7.9D(6)
        text: Keep up the practices as the plan says, until they pass to the village or to a later owner under the maintenance agreement.
      - key: village_work
        cite: § 445-7.9D(7)
        text: >-
          Allow the village to do whatever work brings the measures into line with the plan, and to recover the cost by
          a special assessment or charge on the property, or from the financial guarantee.
      - key: damage
        cite: § 445-7.9D(8)
        text: When directed, pay for and repair the damage that runoff from work contrary to the plan does to neighboring village facilities and drainageways.
      - {key: entry, cite: § 445-7.9D(9), text: Let the zoning administrator or a designee onto the property to check that the plan and this permit are followed.}
      - key: neighbors
        cite: § 445-7.9D(10)
        text: >-
          If the work turns runoff another way, or raises its peak or volume, make any legal arrangements with the
          owners affected that the zoning administrator requires in order to protect property and people.
    notices:
      - key: revocation
        cite: § 445-7.9D
        text: By holding this permit you accept its conditions. After written notice, it may be suspended or revoked for a breach of one.
      - key: recording
        cite: § 445-7.11A
        text: The maintenance agreement must be filed with the county's Register of Deeds, so that it binds later owners.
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
          cite: § 445-7.9D(3)
          marks: started
          ahead: stormwater.earliest_start
          text: Tell the village at least {stormwater.earliest_start} before any work under the plan begins.
        - key: stage
          label: A stage is ready to inspect
          cite: § 445-7.9D(3)
          text: Give any further notices that a condition of your permit schedules.
        - key: completion
          label: The practices are complete
          cite: § 445-7.9D(3)
          marks: finished
          within: stormwater.completion_notice
          text: Tell the village within {stormwater.completion_notice} after the practices are finished.
        - key: as_builts
          label: As-built plans
          cite: § 445-7.9D(4)
          marks: as_built
          text: File plans of what was built, certified by a licensed professional engineer.
          certifier: The professional engineer who certifies them, with license number
          files: {label: As-built plans, required: true, versioned: true}
      amendment:
        cite: § 445-7.9D(5)
        text: Tell the village of any significant change that you mean to make. It may have to be approved first.
        needs_approval: false
      inspections: {cite: § 445-7.9D(9), final: {cite: § 445-7.9D(4)}}
      guarantee:
        cite: § 445-7.12A
        kinds: [Performance bond, Maintenance bond, Surety bond, Irrevocable letter of credit, A similar guarantee]
        portions: § 445-7.12B
        after_issue: true
      maintenance: § 445-7.11B(5) to (7)
      agreement:
        title: Stormwater maintenance agreement
        cite: § 445-7.11
        county: Milwaukee County
        village_signs: true
        supplied_as: maintenance_agreement
        clauses:
          - {key: agreed_facilities, cite: § 445-7.11B(1), text: "This agreement covers the stormwater facilities listed in Exhibit A, which gives the drainage area that each one serves."}
          - {key: agreed_schedule, cite: § 445-7.11B(2), text: "Exhibit A also gives the schedule of upkeep for each facility. It is to be read with the approved stormwater management plan."}
          - {key: agreed_party, cite: § 445-7.11B(3), text: "The Responsible Party named above answers for the facilities in the long term, until another takes them over under an agreement that the Village has approved."}
          - {key: agreed_duty, cite: § 445-7.11B(4), text: "The Responsible Party shall keep up every facility on that schedule."}
          - {key: agreed_access, cite: § 445-7.11B(5), text: "The Village's zoning administrator, or a designee, may come onto the Property as needed to see whether the facilities are kept up and run as agreed."}
          - {key: agreed_records, cite: § 445-7.11B(6), text: "The zoning administrator or designee shall keep what each inspection finds as a public record, report it to the Responsible Party, and name whatever must be done to put a facility in working order."}
          - {key: agreed_correction, cite: § 445-7.11B(7), text: "The zoning administrator or designee shall tell the Responsible Party of any problem of upkeep, and set a reasonable time to put it right. The Responsible Party shall do so in that time."}
          - {key: agreed_self_help, cite: § 445-7.11B(8), text: "If that time passes with the work undone, the zoning administrator or designee may do the work named in the inspection report. Its cost shall go on the tax roll as a special charge against the Property, under Wis. Stat. ch. 66, subch. VI."}
          - {key: agreed_binding, cite: § 445-7.11A, text: "This agreement is a deed restriction. It outlasts the permit, and binds everyone who later owns land that the facilities serve."}

    variance:
      decided_by: board
      other_provisions: any other part of article VII
      findings:
        - {key: public_interest, cite: § 445-7.16A, text: It is not contrary to the public interest.}
        - {key: hardship, cite: § 445-7.16A, text: "Because of special conditions, enforcing the rule to the letter would be an unnecessary hardship."}

    enforcement:
      cite: § 445-7.15
      sections:
        § 445-7.9A: Work with no permit
        § 445-7.9D(2): Practices were not built as the plan and permit require
        § 445-7.9D(3): A notice was not given
        § 445-7.9D(5): The plan was changed without notice
        § 445-7.9D(6): Practices were not kept up
        § 445-7.11B(7): A problem of upkeep was not corrected in the time set
      notice:
        cite: § 445-7.15B
        certified_mail: true
        further:
          - "Post a stop-work order, and suspend or revoke any permit (§§ 445-7.9D, 445-7.15E, F)."
          - "Do the work itself, and take the cost from your guarantee or put it on the tax roll (§§ 445-7.11B(8), 445-7.15D, K)."
          - "Ask a court for an order, and for a forfeiture for each day with the costs of prosecution (§ 445-7.15E, I, J)."
      stop_work:
        cite: § 445-7.15E
        grounds: {violation: Land is being disturbed in violation of article VII (§ 445-7.15E)}
        scope: All land-disturbing work in violation of the ordinance must stop. Work to correct it may go on.
        ends: This order stands until the zoning administrator or a court retracts it (§ 445-7.15G).
      suspension: § 445-7.9D
      revocation: §§ 445-7.9D, 445-7.15F
      referral: § 445-7.15H
      court: {cease_and_desist: § 445-7.15E, injunction: § 445-7.15J, warrant: § 445-7.14}
      abatement:
        work:
          cite: § 445-7.15K
          label: Work to bring the site into line with its plans
          # Subsection K asks for a determination, and does not wait for the notice under B.
          needs: [permit]
          finding: >-
            Which practice or schedule in an approved plan has the holder failed to follow? If no notice of violation
            has run out (§ 445-7.15B, C), why should the work not wait for one?
          guarantee_first: true
          collected_as: special_charge
          basis: § 445-7.15K
          in_year_of_work: true
        # Subsection D names no way to collect. The permittee's consent in § 445-7.9D(7) may give one.
        emergency:
          cite: § 445-7.15D
          label: Emergency action
          needs: [permit]
          finding: "What damage to property, public facilities or waters of the state is likely?"
          interest: true
          legal_costs: true
          basis: § 445-7.9D(7)
        upkeep:
          cite: § 445-7.11B(8)
          label: Maintenance that was neglected
          needs: [upkeep_overdue]
          collected_as: special_charge
          basis: § 445-7.11B(8); Wis. Stat. ch. 66, subch. VI
      forfeiture: {cite: § 445-7.15I, least: 50, most: 500, costs: true}
