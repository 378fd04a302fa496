# Hales Corners' ordinance, as answers to the starter. Its sections are coarser than the full pack's.
extends: state-model
answers:
  village: {name: Village of Hales Corners, title: "Village Code chapter 445, articles VI and VII"}
  permits: {which: [erosion, stormwater]}
  office: {title: zoning administrator, role: zoning_administrator, inspectors: [zoning_administrator, inspector]}
  erosion_sections: {applies: § 445-6.4, standards: § 445-6.9, permit: § 445-6.10, plan: § 445-6.11, fees: § 445-6.12, enforcement: § 445-6.14}
  erosion_threshold: {reach: any_site, by_finding: true}
  erosion_exempt: {kinds: [state_agency, farming, forestry, upkeep, transportation, federal], upkeep_sqft: 217800}
  erosion_review: {days: 10, days_after_information: 5, unit: business_days, board: none, neighbor_days: none}
  erosion_silence: {approves: true, days: 10, days_after_information: 5}
  erosion_term: {days: 180, or_building_permit: true, extension_days: 180}
  erosion_standards: {soil_loss_tons: 5, sediment_percent: none, sediment_cuyd: none, from_sqft: 43560, map_scale: 100, contour_ft: 5}
  erosion_duties: {start_hours: 48, control_days: 14, keeps_log: true, rain_inches: 0.5, rain_hours: 24, guarantee: true}
  erosion_inspections: {every_days: none, by_season: false}
  erosion_enforcement:
    powers: [stop_work, revocation, village_work]
    certified_mail: false
    by_email: false
    days_to_correct: none
    holds_occupancy: false
    revocation_wait: none
    intent_wait: none
    work_wait: none
    interest: true
    percent_a_month: none
    collected_as: special_assessment
  erosion_forfeiture: {least: 50, most: 500, costs: true}
  stormwater_sections: {applies: § 445-7.4, standards: § 445-7.8, permit: § 445-7.9, plan: § 445-7.10, agreement: § 445-7.11, guarantee: § 445-7.12, fees: § 445-7.13, enforcement: § 445-7.15}
  stormwater_threshold: {disturbed_sqft: 43560, impervious_sqft: none, counts: at_least, by_finding: true}
  stormwater_exempt:
    kinds: [state_agency, farming, farm_building, forestry, upkeep, utility, little_hard_surface]
    upkeep_sqft: 217800
    connected_percent: 10
    impervious_sqft: 43560
  stormwater_review: {days: 5, days_after_information: 5, unit: business_days, board: none, neighbor_days: none}
  stormwater_silence: {approves: true, days: 5, days_after_information: 5}
  stormwater_solids: {new_percent: 80, infill_percent: 80, small_infill_percent: none, redevelopment_percent: 40, of_paving: true}
  storms: {years: [1, 2], rainfall_from: the NRCS Wisconsin table of Atlas 14 depths by county, curve_numbers: true, exempt: [small_infill]}
  infiltration: {required: true, low_percent: 90, middle_percent: 75, high_percent: 60, exempts_redevelopment: false}
  stormwater_standards: {protective_areas: true, other_wetland_ft: none, map_scale: 40, contour_ft: 2}
  stormwater_duties: {start_days: 5, completion_days: 5, county: Milwaukee County, fee_is_refundable: false, fee_in_lieu: true}
  stormwater_enforcement:
    powers: [stop_work, revocation, village_work, emergency]
    certified_mail: true
    by_email: false
    days_to_correct: none
    holds_occupancy: false
    revocation_wait: none
    interest: false
    emergency_interest: true
    emergency_legal_costs: true
    percent_a_month: none
    collected_as: special_charge
  stormwater_forfeiture: {least: 50, most: 500, costs: true}
  appeals: {section: § 445-6.15, body: Board of Appeals, days: none, majority_of: present}

# The text gives ten days to decide, and approves after five.
readings:
  erosion_deemed_approval:
    cite: § 445-6.10C(1), (5)
    question: When is an unanswered erosion control application deemed approved?
    conflict: Paragraph (1) gives the village ten business days, and paragraph (5) approves after five.
    default: ten_days
    options:
      ten_days: {label: After ten business days, effect: Deemed approval is recorded when day ten ends.}
      five_days: {label: After five business days, effect: Deemed approval is recorded when day five ends.}
clocks:
  erosion.deemed_approval: {reading: erosion_deemed_approval, length: {ten_days: 10, five_days: 5}}
permits:
  erosion:
    plans:
      - {key: small_site, when: {not: an_acre_or_more}, name: Erosion control plan for a site under an acre, cite: § 445-6.8}
      - {key: large_site, name: Erosion control plan for a site of an acre or more, cite: § 445-6.9}
    needed:
      small_shed:
        before: any_site
        when: {all: [{fact: activity, is: addition}, {fact: structure_sqft, at_most: 100}, {not: an_acre_or_more}]}
        outcome: staff_decides
        cite: §§ 445-6.8E, 445-6.10A
        because: The rule for additions and sheds does not reach one of {0} or less, but the general rule has no lower limit.
  stormwater:
    needed:
      little_hard_surface: {still_applies: [protective_area]}
      one_lot:
        before: little_hard_surface
        when:
          all:
            - an_acre_or_more
            - {fact: connected_percent, less_than: $figures.stormwater_exempt_connected_percent}
            - {fact: total_impervious_sqft, less_than: $figures.stormwater_exempt_impervious_sqft}
            - {fact: common_plan_sqft, more_than: disturbed_sqft}
        outcome: staff_decides
        still_applies: [protective_area]
        cite: §§ 445-6.5, 445-7.4A(2)(a)
        because: Alone, this site is exempt. The text does not say whether the rest of the larger development counts too.
    standards:
      peak_1yr: &redevelopment
        unless:
          gap: {when: {fact: development, is: redevelopment}, result: staff_decides, cite: § 445-7.8D(2)(b), because: An exemption is missing from our copy.}
      peak_2yr: *redevelopment
      predevelopment_cn:
        unless:
          owes_neither:
            before: 1
            when:
              any:
                - small_infill
                - all:
                    - any: [{fact: receiving_lake_acres, more_than: $figures.large_lake_acres}, {fact: receiving_stream_sqmi, more_than: $figures.large_stream_sqmi}]
                    - any: [{fact: soil_rate_in_hr, less_than: $figures.slow_soil_in_hr}, clay_horizon]
            cite: § 445-7.8D(2)(b), (3)(b) to (d)
            because: Table 2 serves only peak control and infiltration, and the site owes neither.
      infiltration_location: {unless: {2: {cite: "§ 445-7.8D(3)(d)[1][b]"}}}
