# Worked examples, model-labelled from the ordinance. `siltline check_ordinance` runs them.
examples:
  deadline:
    defaults:
      calendar:
        open_weekdays: [mon, tue, wed, thu, fri]
        closed: [2026-11-26, 2026-11-27, 2026-12-24, 2026-12-25, 2026-12-31, 2027-01-01, 2027-05-31]
    cases:
      - why: The longest review ends on a Sunday, and stays there (§ 140-9C(2))
        ask: {clock: review_limit, from: 2027-03-04}
        expect: {due: 2027-04-18, grace_until: 2027-04-18}
      - why: The village's visit is counted in days, not months (§ 140-9E(2))
        ask: {clock: site_inspection, from: 2027-01-31}
        expect: {due: 2027-03-02, grace_until: 2027-03-02}
      - why: A completion notice due on a legal holiday
        ask: {clock: completion_notice, from: 2027-08-27}
        expect: {due: 2027-09-06, grace_until: 2027-09-07}
      - why: The village's visit after that notice (§ 140-9E(4))
        ask: {clock: final_inspection, from: 2027-09-07}
        expect: {due: 2027-09-17, grace_until: 2027-09-17}
      - why: A day to cure after notice in person (§ 140-9H(2)(a))
        ask: {clock: cure.personal, from: "2027-04-06T14:30"}
        expect: {due: "2027-04-07T14:30:00-05:00", grace_until: "2027-04-07T14:30:00-05:00"}
      - why: A cure period that runs into a Sunday
        ask: {clock: cure.certified_mail, from: "2027-04-10T11:00"}
        expect: {due: "2027-04-11T11:00:00-05:00", grace_until: "2027-04-12T11:00:00-05:00"}
      - why: Three days after posting, through a holiday weekend
        ask: {clock: cure.posting, from: "2027-05-28T16:00"}
        expect: {due: "2027-05-31T16:00:00-05:00", grace_until: "2027-06-02T16:00:00-05:00"}
      - why: Three days after a fax, as daylight time ends
        ask: {clock: cure.fax, from: "2027-11-05T10:00"}
        expect: {due: "2027-11-08T09:00:00-06:00", grace_until: "2027-11-09T10:00:00-06:00"}
      - why: The time to appeal (§ 140-14A)
        ask: {clock: appeal, from: 2027-02-02}
        expect: {due: 2027-02-17, grace_until: 2027-02-17}
      - why: An appeal due on a holiday that falls on a Sunday
        ask: {clock: appeal, from: 2027-06-19}
        expect: {due: 2027-07-04, grace_until: 2027-07-06}
      - why: An appeal due on the day of a general election
        ask: {clock: appeal, from: 2026-10-19}
        expect: {due: 2026-11-03, grace_until: 2026-11-04}
      - why: This chapter has no clock for deemed approval
        ask: {clock: erosion.deemed_approval, from: 2027-03-01}
        expect: {error: {field: clock}}
      - why: February has no thirtieth
        ask: {clock: appeal, from: "2027-02-30"}
        expect: {error: {field: from}}

  screening:
    defaults:
      facts:
        activity: construction
        land_use: residential
        development: new
        site_sqft: 400000
        disturbed_sqft: 3000
        common_plan_sqft: 0
        structure_sqft: 0
        max_slope_percent: 3
        cut_cuyd: 0
        fill_cuyd: 0
        channel_ft: 0
        new_road_ft: 0
        added_impervious_sqft: 0
        earlier_added_impervious_sqft: 0
        total_impervious_sqft: 0
        connected_impervious_sqft: 0
    cases:
      - why: On the area limit, no permit is needed (§ 140-5)
        ask: {facts: {disturbed_sqft: 4000}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: not_required}}
      - why: Just past it, on a site at both of the checklist's limits (§ 140-10B)
        ask: {facts: {disturbed_sqft: 4001, site_sqft: 20000, max_slope_percent: 6}}
        expect: {erosion: {outcome: required, plan: checklist}, stormwater: {outcome: not_required}}
      - why: A site one foot too large for the checklist
        ask: {facts: {disturbed_sqft: 4001, site_sqft: 20001}}
        expect: {erosion: {outcome: required, plan: full}, stormwater: {outcome: not_required}}
      - why: A site a little too steep for it
        ask: {facts: {disturbed_sqft: 4001, site_sqft: 9000, max_slope_percent: 6.1}}
        expect: {erosion: {outcome: required, plan: full}, stormwater: {outcome: not_required}}
      - why: Slope, digging, ditch and drive, each on its limit
        ask: {facts: {max_slope_percent: 12, cut_cuyd: 200, fill_cuyd: 200, channel_ft: 100, new_road_ft: 125}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: not_required}}
      - why: Past the limit on slope
        ask: {facts: {max_slope_percent: 12.5}}
        expect: {erosion: {outcome: required, plan: full}, stormwater: {outcome: not_required}}
      - why: Past the limit on digging, once fill is added
        ask: {facts: {cut_cuyd: 250, fill_cuyd: 151}}
        expect: {erosion: {outcome: required, plan: full}, stormwater: {outcome: not_required}}
      - why: Past the limit on ditches
        ask: {facts: {channel_ft: 101}}
        expect: {erosion: {outcome: required, plan: full}, stormwater: {outcome: not_required}}
      - why: Past the limit on drives
        ask: {facts: {new_road_ft: 126}}
        expect: {erosion: {outcome: required, plan: full}, stormwater: {outcome: not_required}}
      - why: The village has determined that the work is a high risk
        ask: {facts: {erosion_determination: true}}
        expect: {erosion: {outcome: required, plan: full}, stormwater: {outcome: not_required}}
      - why: A subdivision plat brings in both permits
        ask: {facts: {plat: true}}
        expect: {erosion: {outcome: required, plan: full}, stormwater: {outcome: required}}
      - why: Earlier hard surface brings the total to the limit (§ 140-6)
        ask: {facts: {added_impervious_sqft: 2000, earlier_added_impervious_sqft: 18000, total_impervious_sqft: 20000}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: required}}
      - why: The total stays just below it
        ask: {facts: {added_impervious_sqft: 1999, earlier_added_impervious_sqft: 18000, total_impervious_sqft: 19999}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: not_required}}
      - why: A certified survey map, with a commercial use
        ask: {facts: {survey_map: true, land_use: commercial}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: required}}
      - why: A certified survey map and nothing else is left to staff
        ask: {facts: {survey_map: true}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: staff_decides}}
      - why: So is an industrial use and nothing else
        ask: {facts: {land_use: industrial}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: staff_decides}}
      - why: Apartments are redeveloped (§ 140-2)
        ask: {facts: {development: redevelopment, land_use: multifamily, disturbed_sqft: 4001}}
        expect: {erosion: {outcome: required, plan: full}, stormwater: {outcome: required}}
      - why: A house can need a stormwater permit, though not an erosion one (§ 140-7B)
        ask: {facts: {activity: dwelling, disturbed_sqft: 40000, added_impervious_sqft: 21000, total_impervious_sqft: 21000}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: required}}
      - why: A farm building on the limit is exempt (§ 140-7A)
        ask: {facts: {activity: farm_building, land_use: agricultural, disturbed_sqft: 30000, added_impervious_sqft: 20000, total_impervious_sqft: 20000}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: not_required}}
      - why: A farm building past it is not
        ask: {facts: {activity: farm_building, land_use: agricultural, disturbed_sqft: 30000, added_impervious_sqft: 20001, total_impervious_sqft: 20001}}
        expect: {erosion: {outcome: required, plan: full}, stormwater: {outcome: required}}
      - why: With no slope given, there is no answer
        ask: {facts: {max_slope_percent: null}}
        expect: {erosion: {outcome: need_facts}, stormwater: {outcome: not_required}}
      - why: A fact that the pack does not have is refused
        ask: {facts: {disturbed_sqf: 9000}}
        expect: {error: {field: disturbed_sqf}}
      - why: Redevelopment goes by the site's present use (§ 140-2)
        ask: {facts: {development: redevelopment, existing_use: business, disturbed_sqft: 30000}}
        expect: {stormwater: {outcome: required}}
      - why: Building on the lawn of a business site is redevelopment, though it replaces nothing
        ask: {facts: {development: new, existing_use: business, disturbed_sqft: 4001}}
        expect: {stormwater: {outcome: required}}
      - why: Apartments in place of houses are not
        ask: {facts: {development: redevelopment, existing_use: other, land_use: multifamily, disturbed_sqft: 4001}}
        expect: {stormwater: {outcome: not_required}}
      - why: With no present use given, there is no answer
        ask: {facts: {development: null, disturbed_sqft: 4001}}
        expect: {stormwater: {outcome: need_facts, needs: [existing_use]}}
      - why: Houses that need a plat are left to staff (§§ 140-5, 140-7B(1))
        ask: {facts: {activity: dwelling, plat: true, disturbed_sqft: 200000}}
        expect: {erosion: {outcome: staff_decides}, stormwater: {outcome: required}}
      - why: So is an addition to a house, past a limit
        ask: {facts: {activity: addition, adds_to_dwelling: true, max_slope_percent: 13}}
        expect: {erosion: {outcome: staff_decides}}
      - why: Within the limits, it needs no permit
        ask: {facts: {activity: addition, adds_to_dwelling: true}}
        expect: {erosion: {outcome: not_required}}
      - why: A detached garage is not a dwelling
        ask: {facts: {activity: addition, max_slope_percent: 13}}
        expect: {erosion: {outcome: required}}
      - why: A state highway is exempt from erosion control only (§ 140-7B(3))
        ask: {facts: {state_agency: true, disturbed_sqft: 90000, added_impervious_sqft: 30000, total_impervious_sqft: 30000}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: required}}
      - why: Grading a house lot outside its building permit is left to staff
        ask: {facts: {activity: dwelling, outside_building_permit: true, disturbed_sqft: 9000}}
        expect: {erosion: {outcome: staff_decides}, stormwater: {outcome: not_required}}

  standards:
    defaults:
      facts:
        activity: construction
        land_use: commercial
        development: new
        site_sqft: 100000
        disturbed_sqft: 100000
        common_plan_sqft: 0
        structure_sqft: 0
        max_slope_percent: 3
        cut_cuyd: 0
        fill_cuyd: 0
        channel_ft: 0
        new_road_ft: 0
        added_impervious_sqft: 30000
        earlier_added_impervious_sqft: 0
        total_impervious_sqft: 30000
        connected_impervious_sqft: 30000
    cases:
      - why: Soil loss on the limit (§ 140-10C(1))
        ask: {facts: {soil_loss_tons: 7.5}}
        expect: {checks: {soil_loss: {result: pass, required: 7.5}}}
      - why: The limit reaches small sites as well
        ask: {facts: {soil_loss_tons: 7.6, disturbed_sqft: 40000}}
        expect: {checks: {soil_loss: {result: fail, required: 7.5}}}
      - why: Three storms, of which the last is missed (§ 140-11B(3))
        ask: {facts: {peaks: [{storm_years: 2, pre_cfs: 3, post_cfs: 2}, {storm_years: 10, pre_cfs: 7, post_cfs: 7}, {storm_years: 100, pre_cfs: 14, post_cfs: 15}]}}
        expect: {checks: {peak_2yr: {result: pass, required: 3}, peak_10yr: {result: pass, required: 7}, peak_100yr: {result: fail, required: 14}}}
      - why: Redevelopment owes less sediment control, and no rate control (§ 140-6)
        ask: {facts: {development: redevelopment, land_use: institutional, added_impervious_sqft: 0, tss_reduction_percent: 41, peaks: [{storm_years: 2, pre_cfs: 3, post_cfs: 4}]}}
        expect: {checks: {tss: {result: pass, required: 40}, peak_2yr: {result: exempt}}}
      - why: Farmland has this chapter's own ceiling (§ 140-11B(3))
        ask: {facts: {predevelopment: [{cover: cropland, soil: B, acres: 2}], predevelopment_cn: 69}}
        expect: {checks: {predevelopment_cn: {result: fail, required: 68}}}
      - why: The engineer finds on the method and the technical standards (§§ 140-11B(3), 140-13)
        ask: {facts: {}}
        expect: {checks: {runoff_method: {result: staff_decides}, technical_standards: {result: staff_decides}}}
      - why: Redevelopment owes the technical standards alone
        ask: {facts: {existing_use: business, added_impervious_sqft: 0}}
        expect: {checks: {runoff_method: {result: exempt}, baseline: {result: exempt}, technical_standards: {result: staff_decides}}}
      - why: On the limit of hard surface, the land is taken as it is (§ 140-2)
        ask: {facts: {added_impervious_sqft: 2000, earlier_added_impervious_sqft: 18000}}
        expect: {checks: {baseline: {result: exempt}}}
      - why: Past it, as it was before any disturbance
        ask: {facts: {added_impervious_sqft: 2001, earlier_added_impervious_sqft: 18000}}
        expect: {checks: {baseline: {result: staff_decides}}}
      - why: Too little runoff is treated for oil (§ 140-11B(2))
        ask: {facts: {oil_treated_inches: 0.49}}
        expect: {checks: {oil_and_grease: {result: fail}}}
      - why: Homes owe no such treatment
        ask: {facts: {land_use: residential}}
        expect: {checks: {oil_and_grease: {result: exempt}}}
      - why: Heavily disturbed soil may not keep its group (§ 140-11B(3))
        ask: {facts: {post_soils: [{soil: B, disturbance: heavy, soil_used: B}]}}
        expect: {checks: {soil_class: {result: fail}}}
      - why: Restored soil may
        ask: {facts: {post_soils: [{soil: B, disturbance: restored, soil_used: B}]}}
        expect: {checks: {soil_class: {result: pass}}}
      - why: Outlets, infiltration and temperature never pass by themselves
        ask: {facts: {cold_water: true}}
        expect: {checks: {outlets: {result: staff_decides}, infiltration: {result: staff_decides}, thermal: {result: staff_decides}}}
      - why: An off-site facility that meets all three conditions (§ 140-12)
        ask: {facts: {off_site: true, off_site_in_place: true, off_site_sized: true, off_site_maintained: true}}
        expect: {checks: {off_site: {result: staff_decides}}}
      - why: A sliver of woodland does not lift the ceiling on farmland
        ask: {facts: {predevelopment: [{cover: cropland, soil: A, acres: 10}, {cover: woodland, soil: A, acres: 0.1}], predevelopment_cn: 98}}
        expect: {checks: {predevelopment_cn: {result: fail}}}
      - why: Below that ceiling, the woodland is for the reviewer
        ask: {facts: {predevelopment: [{cover: cropland, soil: A, acres: 10}, {cover: woodland, soil: A, acres: 0.1}], predevelopment_cn: 51}}
        expect: {checks: {predevelopment_cn: {result: staff_decides}}}
      - why: Every site has some soil
        ask: {facts: {post_soils: []}}
        expect: {checks: {soil_class: {result: need_facts}}}
      - why: Redevelopment that also adds much hard surface does not simply get the lower figure
        ask: {facts: {development: redevelopment, tss_reduction_percent: 45}}
        expect: {checks: {tss: {result: staff_decides}}}

  forfeiture:
    cases:
      - why: With no judgment behind it, every day is in the lower range
        ask: {first_day: 2027-04-01, last_day: 2027-04-04, earlier_offenses: []}
        expect: {days: 4, min: 200, max: 2000}
      - why: After an adjudged offense, the higher range
        ask: {first_day: 2027-04-01, last_day: 2027-04-04, earlier_offenses: [2026-09-15]}
        expect: {days: 4, min: 600, max: 3000}
      - why: The higher range ends 12 months after that offense
        ask: {first_day: 2027-04-01, last_day: 2027-04-04, earlier_offenses: [2026-04-02]}
        expect: {days: 4, min: 400, max: 2500}
