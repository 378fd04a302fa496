# An invented village, whose ordinance follows the state's model.
extends: state-model
answers:
  village: {name: Village of Maple Bend (invented), title: Village Code chapters 12 and 13}
  permits: {which: [erosion, stormwater]}
  office: {title: building inspector, role: zoning_administrator, inspectors: [zoning_administrator, inspector]}
  erosion_sections: {applies: § 12-4, standards: § 12-7, permit: § 12-8, plan: § 12-9, fees: § 12-10, enforcement: § 12-12}
  erosion_threshold:
    reach: limits
    counts: at_least
    disturbed_sqft: 4000
    moved_cuyd: 400
    channel_ft: 300
    slope_percent: none
    road_ft: none
    also: [plat]
    by_finding: true
  erosion_exempt: {kinds: [state_agency, farming, forestry, upkeep], upkeep_sqft: 217800}
  erosion_review: {days: 20, days_after_information: 10, unit: business_days, board: none, neighbor_days: none}
  erosion_silence: {approves: true, days: 20, days_after_information: 10}
  erosion_term: {days: 180, or_building_permit: true, extension_days: 180}
  erosion_standards:
    soil_loss_tons: 5
    sediment_percent: none
    sediment_cuyd: none
    from_sqft: 43560
    map_scale: 100
    contour_ft: 5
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
  erosion_forfeiture: {least: 100, most: 500, costs: true}

  stormwater_sections:
    applies: § 13-4
    standards: § 13-7
    permit: § 13-8
    plan: § 13-9
    agreement: § 13-10
    guarantee: § 13-11
    fees: § 13-12
    enforcement: § 13-13
  stormwater_threshold: {disturbed_sqft: 21780, impervious_sqft: 10890, counts: at_least, by_finding: true}
  stormwater_exempt: {kinds: [farming, utility, no_increase]}
  stormwater_review: {days: 20, days_after_information: 10, unit: business_days, board: none, neighbor_days: none}
  stormwater_silence: {approves: false}
  stormwater_solids: {new_percent: 80, infill_percent: 80, small_infill_percent: none, redevelopment_percent: 40, of_paving: false}
  storms: {years: [2, 10, 100], rainfall_from: NOAA Atlas 14, curve_numbers: true, exempt: [small_infill]}
  infiltration: {required: true, low_percent: 90, middle_percent: 75, high_percent: 60, exempts_redevelopment: true}
  stormwater_standards: {protective_areas: true, other_wetland_ft: 50, map_scale: 20, contour_ft: 2}
  stormwater_duties: {start_days: 2, completion_days: 10, county: Test County, fee_is_refundable: false, fee_in_lieu: true}
  stormwater_enforcement:
    powers: [stop_work, revocation, village_work, emergency]
    certified_mail: true
    by_email: false
    days_to_correct: none
    holds_occupancy: false
    revocation_wait: none
    interest: false
    emergency_interest: false
    emergency_legal_costs: false
    collected_as: special_charge
  stormwater_forfeiture: {least: 100, most: 1000, costs: true}
  appeals: {section: § 12-13, body: Board of Appeals, days: 30, majority_of: present}

figures: {stream_or_lake_ft: 75}
permits:
  erosion:
    conditions:
      hours: {cite: § 12-8(5)(i), text: Move no soil before 7 am.}
