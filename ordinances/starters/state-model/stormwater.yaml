permits:
  stormwater:
    only_if: {permits.which: [stormwater]}
    cite: $stormwater_sections.permit
    name: Stormwater permit
    prefix: SW
    summary: Covers the runoff from the finished site. It is for larger work that leaves hard surface behind.

    needed:
      - key: state_agency
        only_if: {stormwater_exempt.kinds: [state_agency]}
        when: state_agency
        outcome: not_required
        cite: $stormwater_sections.applies
        because: The ordinance does not reach a state agency's work.
      - key: farming
        only_if: {stormwater_exempt.kinds: [farming]}
        when: {fact: activity, is: farming}
        outcome: not_required
        cite: $stormwater_sections.applies
        because: Runoff from farming is exempt.
      - key: farm_building
        only_if: {stormwater_exempt.kinds: [farm_building]}
        when: {fact: activity, is: farm_building}
        outcome: not_required
        cite: $stormwater_sections.applies
        because: Farm buildings are exempt.
      - key: forestry
        only_if: {stormwater_exempt.kinds: [forestry]}
        when: {fact: activity, is: silviculture}
        outcome: not_required
        cite: $stormwater_sections.applies
        because: Runoff from forestry is exempt.
      - key: upkeep
        only_if: {stormwater_exempt.kinds: [upkeep]}
        when: {all: [{fact: activity, is: routine_maintenance}, {fact: disturbed_sqft, less_than: $stormwater_exempt.upkeep_sqft}]}
        outcome: not_required
        cite: $stormwater_sections.applies
        because: Routine upkeep that disturbs less than {0} is exempt.
      - key: utility
        only_if: {stormwater_exempt.kinds: [utility]}
        when: {fact: activity, is: underground_utility}
        outcome: not_required
        cite: $stormwater_sections.applies
        because: Buried utilities are exempt. Anything built above ground with them is not.
      - key: determination
        only_if: stormwater_threshold.by_finding
        when: stormwater_determination
        outcome: required
        cite: $stormwater_sections.applies
        because: The ${office.title} has determined in writing that the site's runoff is likely to do harm.
      - key: no_increase
        only_if: {stormwater_exempt.kinds: [no_increase]}
        when: {all: [{fact: development, is: redevelopment}, {fact: added_impervious_sqft, at_most: 0}]}
        outcome: not_required
        cite: $stormwater_sections.applies
        because: Redevelopment that adds no hard surface is exempt.
      - key: little_hard_surface
        only_if: {stormwater_exempt.kinds: [little_hard_surface]}
        when:
          all:
            - {fact: connected_percent, less_than: $stormwater_exempt.connected_percent}
            - {fact: total_impervious_sqft, less_than: $stormwater_exempt.impervious_sqft}
        outcome: not_required
        still_applies: [{only_if: stormwater_standards.protective_areas, value: protective_area}]
        cite: $stormwater_sections.applies
        because: A site is exempt if less than {0} of the disturbed area is connected hard surface, and it has less than {1} of hard surface in all.
      - key: area
        only_if: stormwater_threshold.disturbed_sqft
        when: {fact: whole_disturbed_sqft, $stormwater_threshold.counts: $stormwater_threshold.disturbed_sqft}
        outcome: required
        cite: $stormwater_sections.applies
        because:
          first_of:
            - {only_if: &exceeds {stormwater_threshold.counts: [more_than]}, value: "The disturbed area, with any larger development that it is part of, is more than {0}."}
            - The disturbed area, with any larger development that it is part of, is {0} or more.
      - key: hard_surface
        only_if: stormwater_threshold.impervious_sqft
        when: {fact: added_impervious_sqft, $stormwater_threshold.counts: $stormwater_threshold.impervious_sqft}
        outcome: required
        cite: $stormwater_sections.applies
        because:
          first_of:
            - {only_if: *exceeds, value: "The new hard surface is more than {0}."}
            - The new hard surface is {0} or more.
      - {key: otherwise, outcome: not_required, cite: $stormwater_sections.applies, because: The work reaches none of the ordinance's limits.}
    determination:
      only_if: stormwater_threshold.by_finding
      cite: $stormwater_sections.applies
      fact: stormwater_determination
      grounds: >-
        The site's runoff is likely to overload the drainage or the water that receives it, erode a channel unduly, or
        pollute by scouring or carrying sediment.

    cites:
      fee: $stormwater_sections.fees
      information: $stormwater_sections.permit
      disapproval: $stormwater_sections.permit
      added_conditions: $stormwater_sections.permit
      stricter_requirements: $stormwater_sections.standards
      fee_in_lieu: {only_if: stormwater_duties.fee_in_lieu, value: $stormwater_sections.standards}
      mep: $stormwater_sections.standards
      variance: $appeals.section
    fee_is_refundable: $stormwater_duties.fee_is_refundable

    steps:
      intake: [clerk, $office.role]
      review: [$office.role]
      inform: [clerk, $office.role]
      determine: [$office.role]
      inspect: $office.inspectors

    board: {only_if: stormwater_review.board, body: $stormwater_review.board, cite: $stormwater_sections.permit}
    neighbors: {only_if: stormwater_review.neighbor_days, days: $stormwater_review.neighbor_days, cite: $stormwater_sections.permit}
    first_round:
      decision: stormwater.decision
      deemed_approval: {only_if: stormwater_silence.approves, value: stormwater.deemed_approval}
    after_information:
      decision: stormwater.after_information
      deemed_approval: {only_if: stormwater_silence.approves, value: stormwater.deemed_after_information}

    files:
      stormwater_plan: {cite: $stormwater_sections.permit, label: Stormwater management plan, hint: With its maps and computations., required: true, versioned: true}
      maintenance_agreement:
        cite: $stormwater_sections.permit
        label: Maintenance agreement
        stamped: false
        hint: Only if you propose your own. Otherwise the village's form is filled in from your plan.
        required: false
        versioned: true

    plan_name: Stormwater management plan
    plans:
      - {key: stormwater, name: "Stormwater management plan, certified by a professional engineer", cite: $stormwater_sections.plan}
    plan_facts: [designer, engineer_license, legal_description, practices]
    plan:
      - key: general
        cite: $stormwater_sections.plan
        title: The plan's general contents
        items:
          - {key: people, cite: $stormwater_sections.plan, text: "How to reach the owner, developer, engineer, installer and whoever maintains the practices at first"}
          - {key: legal, cite: $stormwater_sections.plan, text: "The property's legal description, by government survey or by lot and block"}
          - {key: installation, cite: $stormwater_sections.plan, text: "What each practice is, and when it goes in"}
          - {key: upkeep, cite: $stormwater_sections.plan, text: "What upkeep each practice needs over its life, and when"}
          - {key: costs, cite: $stormwater_sections.plan, text: "What each practice will cost to build, run and maintain"}
          - {key: requested, cite: $stormwater_sections.plan, text: "Anything else that the ${office.title} has asked for in writing"}
          - {key: certified, cite: $stormwater_sections.plan, text: "A licensed professional engineer's certification of the investigations, designs, computations and drawings"}
      - key: before
        cite: $stormwater_sections.plan
        title: The site before development
        items:
          - {key: before_location, cite: $stormwater_sections.plan, text: "On the map, where the site is, with its legal description"}
          - {key: before_soils, cite: $stormwater_sections.plan, text: "The main soils and their hydrologic groups, and the present cover and its condition"}
          - {key: before_drainage, cite: $stormwater_sections.plan, text: "Contours and drainage, far enough onto neighboring land to show runoff coming and going"}
          - {key: before_flow, cite: $stormwater_sections.plan, text: "Flow paths and directions, and the watershed boundaries used"}
          - {key: before_waters, cite: $stormwater_sections.plan, text: "Waters and wetlands on or beside the site, and any watercourse that it affects or is affected by"}
          - {key: before_floodplain, cite: $stormwater_sections.plan, text: "The 100-year floodplain, wells, and wellhead protection areas"}
          - {key: before_computations, cite: $stormwater_sections.plan, text: "Hydrology and pollutant computations, with their assumptions, keyed to the map"}
      - key: after
        cite: $stormwater_sections.plan
        title: The site after development
        items:
          - {key: natural_features, cite: $stormwater_sections.plan, text: How the land's natural shape and cover are kept and used}
          - {key: wellhead, cite: $stormwater_sections.plan, text: Any limits that wellhead protection puts on the practices}
          - {key: after_cover, cite: $stormwater_sections.plan, text: "On the map, the pervious areas with their cover, and all buildings and pavement"}
          - {key: after_drainage, cite: $stormwater_sections.plan, text: "Finished contours, drainage onto and off the site, and flow paths"}
          - {key: easements, cite: $stormwater_sections.plan, text: "Drainage easements with their dimensions, and maintenance easements"}
          - {key: after_practices, cite: $stormwater_sections.plan, text: "Each practice with the area that drains to it, and the way to the nearest adequate outlet"}
          - {key: after_waters, cite: $stormwater_sections.plan, text: "The watershed boundaries used, and any change to waters and wetlands"}
          - {key: after_computations, cite: $stormwater_sections.plan, text: "Hydrology and pollutant computations for each discharge point, keyed to the map"}
          - {key: borings, cite: $stormwater_sections.plan, text: What the soil and groundwater investigations found}
          - {key: drawings, cite: $stormwater_sections.plan, text: "Drawings of each permanent practice and conveyance, with sections and profiles"}
      - key: agreement
        cite: $stormwater_sections.agreement
        title: The maintenance agreement
        items:
          - {key: facilities, cite: $stormwater_sections.agreement, text: "Which facilities it covers, and the area that they serve"}
          - {key: schedule, cite: $stormwater_sections.agreement, text: A schedule of upkeep that agrees with the plan}
          - {key: responsible, cite: $stormwater_sections.agreement, text: Who is responsible in the long term}
          - {key: duty, cite: $stormwater_sections.agreement, text: That party's duty to keep to the schedule}
          - {key: access, cite: $stormwater_sections.agreement, text: The village's right to come and inspect}
          - {key: records, cite: $stormwater_sections.agreement, text: "The village's duty to keep public records of its inspections, and to report them and what must be put right"}
          - {key: correction, cite: $stormwater_sections.agreement, text: "Notice of problems, and their correction in the time that the village sets"}
          - {key: self_help, cite: $stormwater_sections.agreement, text: The village's right to do the work itself and collect the cost as a special charge}

    standards:
      - key: tss
        title: Suspended solids
        cite: $stormwater_sections.standards
        requires:
          first_of:
            - only_if: stormwater_solids.of_paving
              first_of:
                - >-
                  New development cuts suspended solids by ${stormwater_solids.new_percent}%, infill by
                  ${stormwater_solids.infill_percent}%, and redevelopment by ${stormwater_solids.redevelopment_percent}% of
                  the load from parking and roads. Infill of under ${figures.small_infill_acres} acres cuts them by
                  ${stormwater_solids.small_infill_percent}% if it is applied for before ${stormwater_solids.small_infill_lapses}.
                - >-
                  New development cuts suspended solids by ${stormwater_solids.new_percent}%, infill by
                  ${stormwater_solids.infill_percent}%, and redevelopment by ${stormwater_solids.redevelopment_percent}% of
                  the load from parking and roads.
            - >-
              New development cuts suspended solids by ${stormwater_solids.new_percent}%, infill by
              ${stormwater_solids.infill_percent}%, and redevelopment by ${stormwater_solids.redevelopment_percent}%.
              Infill of under ${figures.small_infill_acres} acres cuts them by ${stormwater_solids.small_infill_percent}%
              if it is applied for before ${stormwater_solids.small_infill_lapses}.
            - >-
              New development cuts suspended solids by ${stormwater_solids.new_percent}%, infill by
              ${stormwater_solids.infill_percent}%, and redevelopment by ${stormwater_solids.redevelopment_percent}%.
        unless:
          - &swale_road
            when: road_with_swales
            result: staff_decides
            cite: $stormwater_sections.standards
            because: A transportation facility whose swales meet the swale standard is taken to meet this one.
        proposed: tss_reduction_percent
        at_least:
          by: development
          table:
            new: $stormwater_solids.new_percent
            infill:
              first_of:
                - only_if: stormwater_solids.small_infill_percent
                  bands:
                    - when: {all: [small_infill, {fact: applied_on, before: $stormwater_solids.small_infill_lapses}]}
                      then: $stormwater_solids.small_infill_percent
                    - then: $stormwater_solids.infill_percent
                - $stormwater_solids.infill_percent
            redevelopment: {greatest: [$stormwater_solids.redevelopment_percent, older_tss_percent]}
        relief: &every_relief [mep, variance, off_site, {only_if: stormwater_duties.fee_in_lieu, value: fee_in_lieu}]
      - &peak
        key: peak_1yr
        only_if: {storms.years: ["1"]}
        title: 1-year peak
        cite: $stormwater_sections.standards
        requires: At each discharge point, the 24-hour peak of this storm is no higher than before development.
        unless:
          - when:
              any:
                - {fact: receiving_lake_acres, more_than: $figures.large_lake_acres}
                - {fact: receiving_stream_sqmi, more_than: $figures.large_stream_sqmi}
            cite: $stormwater_sections.standards
            because: The site discharges straight into a lake of over {0}, or a stream that drains more than {1}.
          - only_if: {storms.exempt: [small_infill]}
            when: small_infill
            cite: $stormwater_sections.standards
            because: Infill of under ${figures.small_infill_acres} acres is exempt.
          - only_if: {storms.exempt: [redevelopment]}
            when: {fact: development, is: redevelopment}
            cite: $stormwater_sections.standards
            because: Redevelopment is exempt.
          - *swale_road
        each: peaks
        where: {fact: storm_years, exactly: 1}
        per: point
        proposed: post_cfs
        at_most: pre_cfs
        relief: *every_relief
      - {<<: *peak, key: peak_2yr, only_if: {storms.years: ["2"]}, title: 2-year peak, where: {fact: storm_years, exactly: 2}}
      - {<<: *peak, key: peak_5yr, only_if: {storms.years: ["5"]}, title: 5-year peak, where: {fact: storm_years, exactly: 5}}
      - {<<: *peak, key: peak_10yr, only_if: {storms.years: ["10"]}, title: 10-year peak, where: {fact: storm_years, exactly: 10}}
      - {<<: *peak, key: peak_25yr, only_if: {storms.years: ["25"]}, title: 25-year peak, where: {fact: storm_years, exactly: 25}}
      - {<<: *peak, key: peak_50yr, only_if: {storms.years: ["50"]}, title: 50-year peak, where: {fact: storm_years, exactly: 50}}
      - {<<: *peak, key: peak_100yr, only_if: {storms.years: ["100"]}, title: 100-year peak, where: {fact: storm_years, exactly: 100}}
      - key: predevelopment_cn
        only_if: storms.curve_numbers
        title: Curve number before development
        cite: $stormwater_sections.standards
        requires: The curve number is no higher than the ordinance's table gives, prorated by area.
        unless:
          - when: {all: [{given: predevelopment}, {some: predevelopment, where: {fact: cover, is: developed}}]}
            result: staff_decides
            cite: $stormwater_sections.standards
            because: The table has no number for land that is already developed.
        proposed: predevelopment_cn
        at_most:
          ratio:
            - over: predevelopment
              total:
                product:
                  - acres
                  - by: cover
                    table:
                      woodland: {by: soil, table: &woodland {A: $figures.woodland_a, B: $figures.woodland_b, C: $figures.woodland_c, D: $figures.woodland_d}}
                      grassland: {by: soil, table: &grassland {A: $figures.grassland_a, B: $figures.grassland_b, C: $figures.grassland_c, D: $figures.grassland_d}}
                      cropland: {by: soil, table: &cropland {A: $figures.cropland_a, B: $figures.cropland_b, C: $figures.cropland_c, D: $figures.cropland_d}}
            - {over: predevelopment, total: acres}
        relief: [variance]
      - key: methods
        title: Methods
        cite: $stormwater_sections.standards
        requires: >-
          The design follows the technical standards, allows for runoff from off the site, and uses TR-55 with the
          village's design storms. Practices on or off the site are placed as NR 151.003 allows.
        finding: true
        relief: [variance]
      - key: infiltration
        only_if: infiltration.required
        title: Infiltration
        cite: $stormwater_sections.standards
        requires: >-
          The site infiltrates ${infiltration.low_percent}% of what it did before if up to ${figures.low_connected_percent}% of
          it is connected hard surface, ${infiltration.middle_percent}% if up to ${figures.high_connected_percent}% is, and
          otherwise ${infiltration.high_percent}%.
        unless:
          - when: small_infill
            cite: $stormwater_sections.standards
            because: Infiltration is optional for infill of under ${figures.small_infill_acres} acres.
          - when: {fact: soil_rate_in_hr, less_than: $figures.slow_soil_in_hr}
            cite: $stormwater_sections.standards
            because: Infiltration is optional where the soil takes less than {0}.
          - {when: clay_horizon, cite: $stormwater_sections.standards, because: Infiltration is optional over a clayey horizon.}
          - when: optional_sources_only
            result: staff_decides
            cite: $stormwater_sections.standards
            because: The plan says that all of its runoff is from sources whose infiltration is optional. Confirm that.
          - only_if: infiltration.exempts_redevelopment
            when: {fact: development, is: redevelopment}
            cite: $stormwater_sections.standards
            because: Infiltration is optional for redevelopment.
          - *swale_road
        proposed: infiltration_percent
        at_least:
          bands:
            - {when: {fact: connected_percent, at_most: $figures.low_connected_percent}, then: $infiltration.low_percent}
            - {when: {fact: connected_percent, at_most: $figures.high_connected_percent}, then: $infiltration.middle_percent}
            - {then: $infiltration.high_percent}
        also_met:
          cite: $stormwater_sections.standards
          because: The infiltration area reaches the cap of {0}, and no more is required.
          when:
            fact: infiltration_area_sqft
            at_least:
              product:
                - site_sqft
                - bands:
                    - {when: {fact: connected_percent, at_most: $figures.low_connected_percent}, then: $figures.low_area_cap}
                    - {then: $figures.high_area_cap}
        relief: *every_relief
      - key: separation
        only_if: infiltration.required
        title: Separation from groundwater and bedrock
        cite: $stormwater_sections.standards
        requires: >-
          The practice is ${figures.separation_roads_ft} ft clear for arterials and for commercial, industrial or
          institutional parking and roads, ${figures.separation_roofs_ft} ft for roofs to a buried practice, and otherwise ${figures.separation_other_ft} ft.
        unless: &no_separation
          - &nothing_infiltrated {when: nothing_infiltrated, cite: $stormwater_sections.standards, because: The plan has no infiltration practice.}
          - {when: {fact: infiltration_source, is: roof_to_surface}, cite: $stormwater_sections.standards, because: None is set for roofs that drain to a practice on the surface.}
        proposed: separation_ft
        at_least:
          by: infiltration_source
          table:
            parking_or_road: $figures.separation_roads_ft
            arterial_road: $figures.separation_roads_ft
            roof_to_subsurface: $figures.separation_roofs_ft
            other: $figures.separation_other_ft
        relief: [variance]
      - key: soil_column
        only_if: infiltration.required
        title: Soil under the practice
        cite: $stormwater_sections.standards
        requires: >-
          Under each practice there is a filtering layer (3 feet with 20% fines, 5 feet with 10%, or an engineered equal),
          or for roof runoff, soil finer than coarse sand. Any practice besides the one whose depth is given has the
          separation that the ordinance sets for its own runoff.
        unless: *no_separation
        finding: true
        relief: [variance]
      - key: infiltration_sources
        only_if: infiltration.required
        title: Prohibited sources
        cite: $stormwater_sections.standards
        requires: No runoff is infiltrated from fueling, vehicle maintenance or the listed industrial areas.
        unless:
          - *nothing_infiltrated
          - {when: prohibited_source, result: staff_decides, cite: $stormwater_sections.standards, because: "Runoff from a prohibited source is infiltrated. That is allowed only if the groundwater standards are shown to be met, or for a roof, with the authority's concurrence."}
        test: {not: prohibited_source}
        relief: [variance]
      - key: infiltration_location
        only_if: infiltration.required
        title: Prohibited locations
        cite: $stormwater_sections.standards
        requires: >-
          No practice is within ${figures.conduit_upgradient_ft} feet upgradient or ${figures.conduit_downgradient_ft} feet
          downgradient of a direct conduit to groundwater, within ${figures.community_well_ft} feet
          of a community well or NR 812.08's distance of another well, or in contaminated soil.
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
            cite: $stormwater_sections.standards
            because: >-
              The practice is within {0} of a community well. The clause lists land uses that leave this runoff out, and
              does not say whether that list limits the rule for community wells, or only that for other wells.
        test: {not: {any: [*barred_for_every_use, *near_a_well]}}
        finding: true
        relief: [variance]
      - key: pretreatment
        only_if: infiltration.required
        title: Pretreatment and groundwater
        cite: $stormwater_sections.standards
        requires: Runoff from parking lots, and from new commercial, industrial and institutional roads, is pretreated, and groundwater standards are kept.
        unless: [*nothing_infiltrated]
        test: {any: [pretreated, {not: {fact: infiltration_source, is: parking_or_road}}]}
        finding: true
        relief: [variance]
      - key: protective_area
        only_if: stormwater_standards.protective_areas
        title: Protective areas
        cite: $stormwater_sections.standards
        requires:
          first_of:
            - >-
              Hard surface stays ${figures.outstanding_water_ft} feet from outstanding waters and highly susceptible wetlands,
              ${figures.stream_or_lake_ft} from streams and lakes, ${figures.channel_ft} from large channels,
              ${figures.wetland_width_percent}% of a less susceptible wetland's width (from ${figures.least_wetland_ft} to
              ${figures.most_wetland_ft} feet), and ${stormwater_standards.other_wetland_ft} feet from any other wetland.
            - >-
              Hard surface stays ${figures.outstanding_water_ft} feet from outstanding waters and highly susceptible wetlands,
              ${figures.stream_or_lake_ft} from streams and lakes, ${figures.channel_ft} from large channels, and
              ${figures.wetland_width_percent}% of a less susceptible wetland's width (from ${figures.least_wetland_ft} to
              ${figures.most_wetland_ft} feet).
        unless:
          - &plain_redevelopment
            when: {all: [{fact: development, is: redevelopment}, {not: older_standards}]}
            cite: $stormwater_sections.standards
            because: Redevelopment is exempt.
          - &small_infill {when: small_infill, cite: $stormwater_sections.standards, because: "Infill of under ${figures.small_infill_acres} acres is exempt."}
          - when: {all: [{fact: kind, is: channel}, {fact: drainage_acres, at_most: $figures.small_channel_acres}]}
            cite: $stormwater_sections.standards
            because: A channel that drains {0} or less has no protective area.
          - when: {fact: development, is: redevelopment}
            result: staff_decides
            cite: $stormwater_sections.standards
            because: Redevelopment is exempt, but must keep any protective area that applied to the older development.
          - {when: {given: water_exemption}, result: staff_decides, cite: $stormwater_sections.standards, because: The plan claims an exemption for this water. Confirm it.}
          - only_if: {not: stormwater_standards.other_wetland_ft}
            when: {fact: kind, is: other_wetland}
            result: staff_decides
            cite: $stormwater_sections.standards
            because: The ordinance gives no width for such a wetland. A parallel state rule gives 50 feet.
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
            other_wetland: $stormwater_standards.other_wetland_ft
            degraded_wetland: {least: [$figures.most_wetland_ft, {greatest: [$figures.least_wetland_ft, {ratio: [{product: [$figures.wetland_width_percent, width_ft]}, 100]}]}]}
            channel: $figures.channel_ft
        relief: [mep, variance]
      - key: wetland_limits
        only_if: stormwater_standards.protective_areas
        title: Wetland class and boundary
        cite: $stormwater_sections.standards
        requires: Each wetland is classed by NR 103.03, and its edge is delineated by NR 103.08(1m), after any lawful fill.
        unless:
          - *plain_redevelopment
          - *small_infill
          - when: {not: {some: waters, where: {fact: kind, is: [outstanding_water, susceptible_wetland, degraded_wetland, other_wetland]}}}
            cite: $stormwater_sections.standards
            because: The plan shows no wetland.
        finding: true
        relief: [variance]
      - key: protective_cover
        only_if: stormwater_standards.protective_areas
        title: Cover in a protective area
        cite: $stormwater_sections.standards
        requires: Ground disturbed in a protective area gets lasting cover of {limit} or more, and the plan explains the disturbance.
        unless:
          - *plain_redevelopment
          - *small_infill
          - {when: {not: protective_area_disturbed}, cite: $stormwater_sections.standards, because: No protective area is disturbed.}
        proposed: protective_cover_percent
        at_least: $figures.cover_percent
        finding: true
        relief: [mep, variance]
      - key: fueling
        title: Fueling and vehicle maintenance
        cite: $stormwater_sections.standards
        requires: Practices keep any visible sheen of petroleum out of the runoff.
        unless: [{when: {not: fueling_area}, cite: $stormwater_sections.standards, because: The site has no such area.}]
        finding: true
        relief: [mep, variance]
      - key: swales
        title: Swales
        cite: $stormwater_sections.standards
        requires: The swales are vegetated, and meet the velocity, depth, geometry and length criteria of DNR Technical Standard 1005.
        unless:
          - {when: {not: road_with_swales}, cite: $stormwater_sections.standards, because: This is not a transportation facility with swales.}
          - when: {fact: daily_traffic, more_than: $figures.busy_road_vehicles}
            result: staff_decides
            cite: $stormwater_sections.standards
            because: Above {0}, more than swales may be required for certain waters. The road's authority must ask the ${office.title} whether more is needed.
        finding: true
        relief: [mep, variance]
      - key: maintenance_of_effort
        title: Maintenance of effort
        cite: $stormwater_sections.standards
        requires: For any standard on solids, peaks, infiltration or protective areas, the site meets the stricter of the older development's standards and today's.
        unless:
          - when: {not: {all: [{fact: development, is: redevelopment}, older_standards]}}
            cite: $stormwater_sections.standards
            because: The work replaces no development that was subject to NR 151.
        finding: true
        relief: [variance]
      - key: general_considerations
        title: Natural features and overflow
        cite: $stormwater_sections.standards
        requires: Natural drainage is kept and used where it can be, and each facility has a safe emergency overflow.
        finding: true
        relief: [variance]
      - key: off_site
        title: Off-site facility
        cite: $stormwater_sections.standards
        requires: The facility is built, is large enough, and has someone bound to maintain it, under a system plan that the village has approved.
        unless: [{when: {not: off_site}, cite: $stormwater_sections.standards, because: The plan uses none.}]
        test: {all: [off_site_in_place, off_site_sized, off_site_maintained]}
        finding: true
        relief: [variance]
      - key: stormwater_map_scale
        only_if: stormwater_standards.map_scale
        title: Map scale
        cite: $stormwater_sections.plan
        requires: The site maps are at {limit} or finer.
        proposed: stormwater_map_scale
        at_most: $stormwater_standards.map_scale
        seen_on_plan: true
        relief: [variance]
      - key: stormwater_contours
        only_if: stormwater_standards.contour_ft
        title: Contours
        cite: $stormwater_sections.plan
        requires: Contours are no more than {limit} apart.
        proposed: stormwater_contour_ft
        at_most: $stormwater_standards.contour_ft
        seen_on_plan: true
        relief: [variance]


    hydrology:
      cite: $stormwater_sections.standards
      storms:
        - {only_if: {storms.years: ["1"]}, years: 1}
        - {years: 2}  # The time of sheet flow is always worked out from it.
        - {only_if: {storms.years: ["5"]}, years: 5}
        - {only_if: {storms.years: ["10"]}, years: 10}
        - {only_if: {storms.years: ["25"]}, years: 25}
        - {only_if: {storms.years: ["50"]}, years: 50}
        - {only_if: {storms.years: ["100"]}, years: 100}
      rainfall_from: $storms.rainfall_from
      overflow_cite: $stormwater_sections.standards
      ceilings: {only_if: storms.curve_numbers, woodland: *woodland, grassland: *grassland, cropland: *cropland}

    right_of_entry:
      key: right_of_entry
      cite: $stormwater_sections.permit
      text: If a stormwater permit is issued, I will let the ${office.title} or a designee onto the property to inspect it.
    appeal:
      key: appeal
      cite: $appeals.section
      text: >-
        Anyone aggrieved by this decision may appeal to the ${appeals.body}. Put your grounds in
        writing, and file them at the village office.
    conditions:
      - {key: other_laws, cite: $stormwater_sections.permit, text: "Obey every other federal, state and local law that applies. This permit excuses none of them."}
      - {key: build, cite: $stormwater_sections.permit, text: Design and build every stormwater measure as the approved plan and this permit say.}
      - key: start_notice
        only_if: stormwater_duties.start_days
        cite: $stormwater_sections.permit
        text: Tell the ${office.title} at least {stormwater.earliest_start} before any work under the plan begins.
      - key: completion_notice
        only_if: stormwater_duties.completion_days
        cite: $stormwater_sections.permit
        text: Tell the ${office.title} within {stormwater.completion_notice} after the practices are finished.
      - key: notices
        cite: $stormwater_sections.permit
        text: Give any notices that a further condition of this permit schedules, so that the work can be inspected.
      - key: as_built
        cite: $stormwater_sections.permit
        text: >-
          Have a licensed professional engineer certify the practices as built. They must pass the village's final
          inspection, and the village will say in writing what must be changed.
      - key: changes
        cite: $stormwater_sections.permit
        text: Tell the ${office.title} of any significant change that you mean to make to the plan. It may have to be approved first.
      - key: maintain
        cite: $stormwater_sections.permit
        text: Keep up the practices as the plan says, until they pass to the village or to a later owner under the maintenance agreement.
      - key: village_work
        only_if: {stormwater_enforcement.powers: [village_work]}
        cite: $stormwater_sections.permit
        text: >-
          Allow the village to do whatever work brings the measures into line with the plan, and to recover the cost by
          a special assessment or charge on the property, or from the financial guarantee.
      - key: damage
        cite: $stormwater_sections.permit
        text: When directed, pay for and repair the damage that runoff from work contrary to the plan does to neighboring village facilities and drainageways.
      - {key: entry, cite: $stormwater_sections.permit, text: "Let the ${office.title} or a designee onto the property to check that the plan and this permit are followed."}
      - key: neighbors
        cite: $stormwater_sections.permit
        text: >-
          If the work turns runoff another way, or raises its peak or volume, make any legal arrangements with the
          owners affected that the ${office.title} requires in order to protect property and people.
    notices:
      - key: revocation
        only_if: {stormwater_enforcement.powers: [revocation]}
        cite: $stormwater_sections.permit
        text: By holding this permit you accept its conditions. After written notice, it may be suspended or revoked for a breach of one.
      - key: recording
        cite: $stormwater_sections.agreement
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
          cite: $stormwater_sections.permit
          marks: started
          ahead: {only_if: stormwater_duties.start_days, value: stormwater.earliest_start}
          text:
            first_of:
              - only_if: stormwater_duties.start_days
                value: Tell the village at least {stormwater.earliest_start} before any work under the plan begins.
              - Tell the village when work under the plan begins.
        - key: stage
          label: A stage is ready to inspect
          cite: $stormwater_sections.permit
          text: Give any further notices that a condition of your permit schedules.
        - key: completion
          label: The practices are complete
          cite: $stormwater_sections.permit
          marks: finished
          within: {only_if: stormwater_duties.completion_days, value: stormwater.completion_notice}
          text:
            first_of:
              - only_if: stormwater_duties.completion_days
                value: Tell the village within {stormwater.completion_notice} after the practices are finished.
              - Tell the village when the practices are finished.
        - key: as_builts
          label: As-built plans
          cite: $stormwater_sections.permit
          marks: as_built
          text: File plans of what was built, certified by a licensed professional engineer.
          certifier: The professional engineer who certifies them, with license number
          files: {label: As-built plans, required: true, versioned: true}
      amendment:
        cite: $stormwater_sections.permit
        text: Tell the village of any significant change that you mean to make. It may have to be approved first.
        needs_approval: false
      inspections: {cite: $stormwater_sections.permit, final: {cite: $stormwater_sections.permit}}
      guarantee:
        cite: $stormwater_sections.guarantee
        kinds: [Performance bond, Maintenance bond, Surety bond, Irrevocable letter of credit, A similar guarantee]
        portions: $stormwater_sections.guarantee
        after_issue: true
      maintenance: $stormwater_sections.agreement
      agreement:
        title: Stormwater maintenance agreement
        cite: $stormwater_sections.agreement
        county: $stormwater_duties.county
        village_signs: true
        supplied_as: maintenance_agreement
        clauses:
          - {key: agreed_facilities, cite: $stormwater_sections.agreement, text: "This agreement covers the stormwater facilities listed in Exhibit A, which gives the drainage area that each one serves."}
          - {key: agreed_schedule, cite: $stormwater_sections.agreement, text: "Exhibit A also gives the schedule of upkeep for each facility. It is to be read with the approved stormwater management plan."}
          - {key: agreed_party, cite: $stormwater_sections.agreement, text: "The Responsible Party named above answers for the facilities in the long term, until another takes them over under an agreement that the Village has approved."}
          - {key: agreed_duty, cite: $stormwater_sections.agreement, text: "The Responsible Party shall keep up every facility on that schedule."}
          - {key: agreed_access, cite: $stormwater_sections.agreement, text: "The Village's ${office.title}, or a designee, may come onto the Property as needed to see whether the facilities are kept up and run as agreed."}
          - {key: agreed_records, cite: $stormwater_sections.agreement, text: "The ${office.title} or designee shall keep what each inspection finds as a public record, report it to the Responsible Party, and name whatever must be done to put a facility in working order."}
          - {key: agreed_correction, cite: $stormwater_sections.agreement, text: "The ${office.title} or designee shall tell the Responsible Party of any problem of upkeep, and set a reasonable time to put it right. The Responsible Party shall do so in that time."}
          - {key: agreed_self_help, cite: $stormwater_sections.agreement, text: "If that time passes with the work undone, the ${office.title} or designee may do the work named in the inspection report. Its cost shall go on the tax roll as a special charge against the Property, under Wis. Stat. ch. 66, subch. VI."}
          - {key: agreed_binding, cite: $stormwater_sections.agreement, text: "This agreement is a deed restriction. It outlasts the permit, and binds everyone who later owns land that the facilities serve."}

    variance:
      decided_by: board
      other_provisions: any other part of the ordinance
      findings:
        - {key: public_interest, cite: $appeals.section, text: It is not contrary to the public interest.}
        - {key: hardship, cite: $appeals.section, text: "Because of special conditions, enforcing the rule to the letter would be an unnecessary hardship."}

    enforcement:
      cite: $stormwater_sections.enforcement
      sections:
        "${stormwater_sections.permit} (permit required)": Work with no permit
        "${stormwater_sections.permit} (building to the plan)": Practices were not built as the plan and permit require
        "${stormwater_sections.permit} (notices)": A notice was not given
        "${stormwater_sections.permit} (changes)": The plan was changed without notice
        "${stormwater_sections.permit} (upkeep)": Practices were not kept up
        "${stormwater_sections.agreement} (corrections)": A problem of upkeep was not corrected in the time set
      notice:
        cite: $stormwater_sections.enforcement
        certified_mail: $stormwater_enforcement.certified_mail
        time_to_correct: {only_if: stormwater_enforcement.days_to_correct, value: stormwater.time_to_correct}
        further:
          - only_if: {stormwater_enforcement.powers: [stop_work]}
            value: Post a stop-work order (${stormwater_sections.enforcement}).
          - only_if: {stormwater_enforcement.powers: [revocation]}
            value: Revoke any permit (${stormwater_sections.enforcement}).
          - only_if: {stormwater_enforcement.powers: [village_work]}
            value: Do the work itself, at your cost (${stormwater_sections.enforcement}).
          - Ask a court for an order (${stormwater_sections.enforcement}).
          - only_if: stormwater_forfeiture.most
            value: Ask a court for a forfeiture for each day (${stormwater_sections.enforcement}).
      stop_work:
        only_if: {stormwater_enforcement.powers: [stop_work]}
        cite: $stormwater_sections.enforcement
        grounds:
          violation: Land is being disturbed in violation of the ordinance (${stormwater_sections.enforcement})
        scope: All land-disturbing work in violation of the ordinance must stop. Work to correct it may go on.
        ends: This order stands until the ${office.title} or a court retracts it (${stormwater_sections.enforcement}).
        revocation_after: {only_if: stormwater_enforcement.revocation_wait, value: stormwater.revocation_wait}
      suspension: {only_if: {stormwater_enforcement.powers: [revocation]}, value: $stormwater_sections.permit}
      revocation: {only_if: {stormwater_enforcement.powers: [revocation]}, value: $stormwater_sections.enforcement}
      holds_occupancy: {only_if: stormwater_enforcement.holds_occupancy, value: $stormwater_sections.enforcement}
      service_by_email: {only_if: stormwater_enforcement.by_email, value: $stormwater_sections.enforcement}
      referral: $stormwater_sections.enforcement
      court: {cease_and_desist: $stormwater_sections.enforcement, injunction: $stormwater_sections.enforcement, warrant: Wis. Stat. § 66.0119}
      abatement:
        work:
          only_if: {stormwater_enforcement.powers: [village_work]}
          cite: $stormwater_sections.enforcement
          label: Work to bring the site into line with its plans
          needs: [permit]
          finding: >-
            Which practice or schedule in an approved plan has the holder failed to follow? If no notice of violation
            has run out (${stormwater_sections.enforcement}), why should the work not wait for one?
          guarantee_first: true
          interest: $stormwater_enforcement.interest
          percent_a_month: {only_if: stormwater_enforcement.interest, value: $stormwater_enforcement.percent_a_month}
          collected_as: $stormwater_enforcement.collected_as
          basis: $stormwater_sections.enforcement
          in_year_of_work: true
        emergency:
          only_if: {stormwater_enforcement.powers: [emergency]}
          cite: $stormwater_sections.enforcement
          label: Emergency action
          needs: [permit]
          finding: "What damage to property, public facilities or waters of the state is likely?"
          interest: $stormwater_enforcement.emergency_interest
          percent_a_month: {only_if: stormwater_enforcement.emergency_interest, value: $stormwater_enforcement.percent_a_month}
          legal_costs: $stormwater_enforcement.emergency_legal_costs
          basis: $stormwater_sections.permit
        upkeep:
          cite: $stormwater_sections.agreement
          label: Maintenance that was neglected
          needs: [upkeep_overdue]
          collected_as: special_charge
          basis: ${stormwater_sections.agreement}; Wis. Stat. ch. 66, subch. VI
      forfeiture:
        only_if: stormwater_forfeiture.most
        cite: $stormwater_sections.enforcement
        least: $stormwater_forfeiture.least
        most: $stormwater_forfeiture.most
        costs: $stormwater_forfeiture.costs
