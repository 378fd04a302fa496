# Worked examples, model-labelled from the ordinance. `siltline check_ordinance` runs them.
examples:
  deadline:
    defaults:
      calendar:
        open_weekdays: [mon, tue, wed, thu, fri]
        closed: [2026-11-26, 2026-11-27, 2026-12-24, 2026-12-25, 2026-12-31, 2027-01-01, 2027-05-31]
    cases:
      - why: Counting begins on the day after receipt (§ 445-6.10C(1))
        ask: {clock: erosion.decision, from: "2027-03-01T09:00"}
        expect: {due: 2027-03-15, grace_until: 2027-03-15}
      - why: The office is shut on Thanksgiving and the day after
        ask: {clock: erosion.decision, from: "2026-11-20T14:00"}
        expect: {due: 2026-12-08, grace_until: 2026-12-08}
      - why: The holidays at the turn of the year are skipped
        ask: {clock: erosion.decision, from: "2026-12-18T10:00"}
        expect: {due: 2027-01-07, grace_until: 2027-01-07}
      - why: An application that arrives on a weekend
        ask: {clock: erosion.decision, from: "2027-03-06T11:00"}
        expect: {due: 2027-03-19, grace_until: 2027-03-19}
      - why: A time given in UTC counts by the village's own day
        ask: {clock: erosion.bmp_notice, from: "2027-03-06T04:30:00+00:00"}
        expect: {due: 2027-03-19, grace_until: 2027-03-19}
      - why: A four-day week stretches the count
        ask: {clock: erosion.decision, from: "2027-03-01T09:00", calendar: {open_weekdays: [mon, tue, wed, thu], closed: [2026-11-26, 2026-11-27, 2026-12-24, 2026-12-25, 2026-12-31, 2027-01-01, 2027-05-31]}}
        expect: {due: 2027-03-17, grace_until: 2027-03-17}
      - why: Veterans Day counts when the office is open on it
        ask: {clock: stormwater.decision, from: "2026-11-06T09:00"}
        expect: {due: 2026-11-13, grace_until: 2026-11-13}
      - why: Deemed approval with no reading chosen (§ 445-6.10C(5))
        ask: {clock: erosion.deemed_approval, from: "2026-11-20T14:00"}
        expect: {due: 2026-12-08, grace_until: 2026-12-08}
      - why: Deemed approval where the village reads five days
        ask: {clock: erosion.deemed_approval, from: "2026-11-20T14:00", readings: {erosion_deemed_approval: five_days}}
        expect: {due: 2026-12-01, grace_until: 2026-12-01}
      - why: An answer starts a new, shorter count (§ 445-6.10C(4))
        ask: {clock: erosion.after_information, from: "2026-12-21T16:00"}
        expect: {due: 2026-12-30, grace_until: 2026-12-30}
      - why: The stormwater review is the shorter one (§ 445-7.9C(1))
        ask: {clock: stormwater.decision, from: "2026-11-20T14:00"}
        expect: {due: 2026-12-01, grace_until: 2026-12-01}
      - why: Stormwater deemed approval over Memorial Day (§ 445-7.9C(5))
        ask: {clock: stormwater.deemed_approval, from: "2027-05-27T08:00"}
        expect: {due: 2027-06-04, grace_until: 2027-06-04}
      - why: A stormwater answer starts a new count (§ 445-7.9C(4))
        ask: {clock: stormwater.after_information, from: "2027-03-03T08:00"}
        expect: {due: 2027-03-10, grace_until: 2027-03-10}
      - why: The first day of work after the notice (§ 445-7.9D(3))
        ask: {clock: stormwater.earliest_start, from: 2027-04-05}
        expect: {due: 2027-04-12, grace_until: 2027-04-12}
      - why: Notice of finished practices, over a closure (§ 445-7.9D(3))
        ask: {clock: stormwater.completion_notice, from: 2027-05-28}
        expect: {due: 2027-06-07, grace_until: 2027-06-07}
      - why: The erosion permit's own term (§ 445-6.10G)
        ask: {clock: erosion.permit_term, from: 2027-01-15}
        expect: {due: 2027-07-14, grace_until: 2027-07-14}
      - why: A term takes in February 29, and does not roll off a Sunday
        ask: {clock: erosion.permit_term, from: 2027-09-07}
        expect: {due: 2028-03-05, grace_until: 2028-03-05}
      - why: The start notice runs by the hour (§ 445-6.10E(1))
        ask: {clock: erosion.start_notice, from: "2027-04-06T07:00"}
        expect: {due: "2027-04-08T07:00:00-05:00", grace_until: "2027-04-08T07:00:00-05:00"}
      - why: A notice due on a Saturday is not late until Monday ends
        ask: {clock: erosion.bmp_notice, from: 2027-04-03}
        expect: {due: 2027-04-17, grace_until: 2027-04-19}
      - why: An inspection after rain, as daylight time begins
        ask: {clock: erosion.rain_inspection, from: "2027-03-13T15:00"}
        expect: {due: "2027-03-14T16:00:00-05:00", grace_until: "2027-03-15T15:00:00-05:00"}
      - why: A calendar must have an open weekday
        ask: {clock: erosion.decision, from: 2027-03-01, calendar: {open_weekdays: [], closed: []}}
        expect: {error: {field: open_weekdays}}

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
      - why: Erosion control has no lower limit (§ 445-6.4A(1))
        ask: {facts: {disturbed_sqft: 300}}
        expect: {erosion: {outcome: required, plan: small_site}, stormwater: {outcome: not_required}}
      - why: Just short of an acre
        ask: {facts: {disturbed_sqft: 43559, added_impervious_sqft: 15000, total_impervious_sqft: 15000, connected_impervious_sqft: 15000}}
        expect: {erosion: {outcome: required, plan: small_site}, stormwater: {outcome: not_required}}
      - why: An acre to the foot brings in the large-site plan and article VII
        ask: {facts: {disturbed_sqft: 43560, added_impervious_sqft: 15000, total_impervious_sqft: 15000, connected_impervious_sqft: 15000}}
        expect: {erosion: {outcome: required, plan: large_site}, stormwater: {outcome: required}}
      - why: A lot counts with the development that it is part of (§ 445-6.5)
        ask: {facts: {disturbed_sqft: 20000, common_plan_sqft: 200000, added_impervious_sqft: 15000, total_impervious_sqft: 15000, connected_impervious_sqft: 15000}}
        expect: {erosion: {outcome: required, plan: large_site}, stormwater: {outcome: required}}
      - why: A shed just over the line in § 445-6.8E
        ask: {facts: {activity: addition, structure_sqft: 101, disturbed_sqft: 150}}
        expect: {erosion: {outcome: required, plan: small_site}, stormwater: {outcome: not_required}}
      - why: A shed on that line is left to staff
        ask: {facts: {activity: addition, structure_sqft: 100, disturbed_sqft: 150}}
        expect: {erosion: {outcome: staff_decides}, stormwater: {outcome: not_required}}
      - why: Little enough connected surface to be exempt (§ 445-7.4A(2)(a))
        ask: {facts: {disturbed_sqft: 100000, connected_impervious_sqft: 9999, total_impervious_sqft: 20000}}
        expect: {erosion: {outcome: required, plan: large_site}, stormwater: {outcome: not_required, still_applies: [protective_area]}}
      - why: A tenth connected is too much for that exemption
        ask: {facts: {disturbed_sqft: 100000, connected_impervious_sqft: 10000, total_impervious_sqft: 20000}}
        expect: {erosion: {outcome: required, plan: large_site}, stormwater: {outcome: required}}
      - why: So is an acre of hard surface in all
        ask: {facts: {disturbed_sqft: 100000, connected_impervious_sqft: 5000, total_impervious_sqft: 43560}}
        expect: {erosion: {outcome: required, plan: large_site}, stormwater: {outcome: required}}
      - why: Whether one lot of a larger development has that exemption is left to staff
        ask: {facts: {disturbed_sqft: 9000, common_plan_sqft: 900000, connected_impervious_sqft: 500, total_impervious_sqft: 3000}}
        expect: {stormwater: {outcome: staff_decides, still_applies: [protective_area]}}
      - why: A site that is the whole development keeps it
        ask: {facts: {disturbed_sqft: 100000, common_plan_sqft: 100000, connected_impervious_sqft: 500, total_impervious_sqft: 3000}}
        expect: {stormwater: {outcome: not_required}}
      - why: Upkeep just short of five acres is exempt from both articles
        ask: {facts: {activity: routine_maintenance, disturbed_sqft: 217799}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: not_required}}
      - why: Upkeep on five acres is not
        ask: {facts: {activity: routine_maintenance, disturbed_sqft: 217800, total_impervious_sqft: 90000, connected_impervious_sqft: 90000}}
        expect: {erosion: {outcome: required, plan: large_site}, stormwater: {outcome: required}}
      - why: A buried main still needs erosion control (§ 445-7.4A(2)(f))
        ask: {facts: {activity: underground_utility, disturbed_sqft: 60000}}
        expect: {erosion: {outcome: required, plan: large_site}, stormwater: {outcome: not_required}}
      - why: A trail on its own is exempt (§ 445-6.4A(2)(a))
        ask: {facts: {activity: transportation, disturbed_sqft: 9000}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: not_required}}
      - why: Forestry needs neither permit
        ask: {facts: {activity: silviculture, disturbed_sqft: 300000}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: not_required}}
      - why: Nor does a state agency (§§ 445-6.4C, 445-7.4C)
        ask: {facts: {state_agency: true, disturbed_sqft: 90000, added_impervious_sqft: 15000, total_impervious_sqft: 15000, connected_impervious_sqft: 15000}}
        expect: {erosion: {outcome: not_required}, stormwater: {outcome: not_required}}
      - why: A written determination reaches a small site (§ 445-7.4A(3))
        ask: {facts: {stormwater_determination: true}}
        expect: {erosion: {outcome: required, plan: small_site}, stormwater: {outcome: required}}
      - why: So is an area below zero
        ask: {facts: {disturbed_sqft: -5}}
        expect: {error: {field: disturbed_sqft}}
      - why: A claim of federal exemption is left to staff (§ 445-6.4A(2)(b))
        ask: {facts: {federal_exemption: true}}
        expect: {erosion: {outcome: staff_decides}, stormwater: {outcome: not_required}}
      - why: A road inside a common plan is not exempt
        ask: {facts: {activity: transportation, common_plan_sqft: 30000}}
        expect: {erosion: {outcome: required}, stormwater: {outcome: not_required}}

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
      - why: Soil loss on the limit (§ 445-6.9C(2)(a))
        ask: {facts: {soil_loss_tons: 5}}
        expect: {checks: {soil_loss: {result: pass, required: 5}}}
      - why: A little over it
        ask: {facts: {soil_loss_tons: 5.04}}
        expect: {checks: {soil_loss: {result: fail, required: 5}}}
      - why: A small site has no limit on soil loss (§ 445-6.8)
        ask: {facts: {soil_loss_tons: 9, disturbed_sqft: 40000}}
        expect: {checks: {soil_loss: {result: exempt}}}
      - why: New development just misses Table 1
        ask: {facts: {tss_reduction_percent: 79.9}}
        expect: {checks: {tss: {result: fail, required: 80}}}
      - why: Small infill owes suspended solids, but no peak control
        ask: {facts: {development: infill, tss_reduction_percent: 80, peaks: [{storm_years: 1, pre_cfs: 2.0, post_cfs: 2.5}]}}
        expect: {checks: {tss: {result: pass, required: 80}, peak_1yr: {result: exempt}}}
      - why: At five acres, infill owes peak control
        ask: {facts: {development: infill, site_sqft: 217800, disturbed_sqft: 217800, peaks: [{storm_years: 1, pre_cfs: 2.0, post_cfs: 2.5}]}}
        expect: {checks: {peak_1yr: {result: fail, required: 2.0}}}
      - why: Redevelopment's peak is left to staff, for want of the clause
        ask: {facts: {development: redevelopment, tss_reduction_percent: 40, peaks: [{storm_years: 1, pre_cfs: 2.0, post_cfs: 2.5}]}}
        expect: {checks: {tss: {result: pass, required: 40}, peak_1yr: {result: staff_decides}}}
      - why: One storm can pass while the other misses (§ 445-7.8D(2)(a))
        ask: {facts: {peaks: [{storm_years: 1, pre_cfs: 2.0, post_cfs: 2.0}, {storm_years: 2, pre_cfs: 3.1, post_cfs: 3.11}]}}
        expect: {checks: {peak_1yr: {result: pass, required: 2.0}, peak_2yr: {result: fail, required: 3.1}}}
      - why: A storm with no figures has no result
        ask: {facts: {peaks: [{storm_years: 1, pre_cfs: 2.0, post_cfs: 1.0}]}}
        expect: {checks: {peak_1yr: {result: pass, required: 2.0}, peak_2yr: {result: need_facts}}}
      - why: Discharge into a large enough lake (§ 445-7.8D(2)(b)[1])
        ask: {facts: {receiving_lake_acres: 5001, peaks: [{storm_years: 1, pre_cfs: 2.0, post_cfs: 2.5}]}}
        expect: {checks: {peak_1yr: {result: exempt}}}
      - why: A stream on the limit is not large enough
        ask: {facts: {receiving_stream_sqmi: 500, peaks: [{storm_years: 1, pre_cfs: 2.0, post_cfs: 2.5}]}}
        expect: {checks: {peak_1yr: {result: fail, required: 2.0}}}
      - why: The ceiling on the curve number is weighted by area (Table 2)
        ask: {facts: {predevelopment: [{cover: woodland, soil: B, acres: 0.5}, {cover: cropland, soil: C, acres: 1.5}], predevelopment_cn: 73}}
        expect: {checks: {predevelopment_cn: {result: fail, required: 72.25}}}
      - why: A number below the ceiling passes
        ask: {facts: {predevelopment: [{cover: grassland, soil: D, acres: 2}], predevelopment_cn: 74}}
        expect: {checks: {predevelopment_cn: {result: pass, required: 78}}}
      - why: Small infill has no use for a curve number
        ask: {facts: {development: infill}}
        expect: {checks: {predevelopment_cn: {result: exempt}}}
      - why: Nor has a site on clay that drains into a large lake
        ask: {facts: {receiving_lake_acres: 5001, clay_horizon: true}}
        expect: {checks: {predevelopment_cn: {result: exempt}}}
      - why: On good soil, its infiltration still needs one (§ 445-7.8D(3)(b))
        ask: {facts: {receiving_lake_acres: 5001, soil_rate_in_hr: 1}}
        expect: {checks: {predevelopment_cn: {result: need_facts}}}
      - why: The top of the lowest infiltration band (§ 445-7.8D(3)(a))
        ask: {facts: {connected_impervious_sqft: 40000, total_impervious_sqft: 40000, infiltration_percent: 89, infiltration_area_sqft: 0, soil_rate_in_hr: 1.0}}
        expect: {checks: {infiltration: {result: fail, required: 90}}}
      - why: The bottom of the middle band
        ask: {facts: {connected_impervious_sqft: 40001, total_impervious_sqft: 40001, infiltration_percent: 75, infiltration_area_sqft: 0, soil_rate_in_hr: 1.0}}
        expect: {checks: {infiltration: {result: pass, required: 75}}}
      - why: The top of the middle band, with an area just short of the cap
        ask: {facts: {connected_impervious_sqft: 80000, total_impervious_sqft: 80000, infiltration_percent: 60, infiltration_area_sqft: 1999, soil_rate_in_hr: 1.0}}
        expect: {checks: {infiltration: {result: fail, required: 75}}}
      - why: The bottom of the highest band
        ask: {facts: {connected_impervious_sqft: 80001, total_impervious_sqft: 80001, infiltration_percent: 60, infiltration_area_sqft: 0, soil_rate_in_hr: 1.0}}
        expect: {checks: {infiltration: {result: pass, required: 60}}}
      - why: An infiltration area at the cap makes up for the volume
        ask: {facts: {connected_impervious_sqft: 30000, total_impervious_sqft: 30000, infiltration_percent: 70, infiltration_area_sqft: 1000, soil_rate_in_hr: 1.0}}
        expect: {checks: {infiltration: {result: pass, required: 90}}}
      - why: Soil too slow for infiltration to be required (§ 445-7.8D(3)(d)[3][a])
        ask: {facts: {connected_impervious_sqft: 30000, total_impervious_sqft: 30000, infiltration_percent: 10, infiltration_area_sqft: 0, soil_rate_in_hr: 0.59}}
        expect: {checks: {infiltration: {result: exempt}}}
      - why: Soil just fast enough
        ask: {facts: {connected_impervious_sqft: 30000, total_impervious_sqft: 30000, infiltration_percent: 10, infiltration_area_sqft: 0, soil_rate_in_hr: 0.6}}
        expect: {checks: {infiltration: {result: fail, required: 90}}}
      - why: Parking too close to groundwater (Table 3)
        ask: {facts: {infiltration_source: parking_or_road, separation_ft: 4.5}}
        expect: {checks: {separation: {result: fail, required: 5}}}
      - why: Roof runoff in a buried practice needs a foot
        ask: {facts: {infiltration_source: roof_to_subsurface, separation_ft: 1}}
        expect: {checks: {separation: {result: pass, required: 1}}}
      - why: Roof runoff on the surface needs no separation
        ask: {facts: {infiltration_source: roof_to_surface, separation_ft: 0}}
        expect: {checks: {separation: {result: exempt}}}
      - why: A stream's protective area, met exactly (§ 445-7.8D(4)(a)[2])
        ask: {facts: {waters: [{kind: stream, setback_ft: 50}]}}
        expect: {checks: {protective_area: {result: pass, required: 50}}}
      - why: The widest protective area governs
        ask: {facts: {waters: [{kind: stream, setback_ft: 60}, {kind: susceptible_wetland, setback_ft: 60}]}}
        expect: {checks: {protective_area: {result: fail, required: 75}}}
      - why: A less susceptible wetland's area goes by its width (§ 445-7.8D(4)(a)[6])
        ask: {facts: {waters: [{kind: degraded_wetland, setback_ft: 17, width_ft: 180}]}}
        expect: {checks: {protective_area: {result: fail, required: 18}}}
      - why: That area has a floor
        ask: {facts: {waters: [{kind: degraded_wetland, setback_ft: 9, width_ft: 40}]}}
        expect: {checks: {protective_area: {result: fail, required: 10}}}
      - why: And it has a ceiling
        ask: {facts: {waters: [{kind: degraded_wetland, setback_ft: 30, width_ft: 900}]}}
        expect: {checks: {protective_area: {result: pass, required: 30}}}
      - why: A channel on the limit has no protective area (§ 445-7.8D(4)(a)[9])
        ask: {facts: {waters: [{kind: channel, setback_ft: 2, drainage_acres: 130}]}}
        expect: {checks: {protective_area: {result: exempt}}}
      - why: The width for other wetlands is left to staff, for want of the clause
        ask: {facts: {waters: [{kind: other_wetland, setback_ft: 40}]}}
        expect: {checks: {protective_area: {result: staff_decides}}}
      - why: Redevelopment owes no protective area (§ 445-7.8D(4)(d)[1])
        ask: {facts: {development: redevelopment, waters: [{kind: lake, setback_ft: 5}]}}
        expect: {checks: {protective_area: {result: exempt}}}
      - why: Runoff from a fueling area needs the reviewer's finding (§ 445-7.8D(5))
        ask: {facts: {fueling_area: true}}
        expect: {checks: {fueling: {result: staff_decides}, swales: {result: exempt}}}
      - why: A road with swales is judged on them (§ 445-7.8D(6))
        ask: {facts: {activity: transportation, swales: true, tss_reduction_percent: 10}}
        expect: {checks: {swales: {result: staff_decides}, tss: {result: staff_decides}}}
      - why: A practice 400 feet from a community well is too close (§ 445-7.8D(3)(d)[1])
        ask: {facts: {community_well_ft: 400}}
        expect: {checks: {infiltration_location: {result: fail}}}
      - why: One foot farther, the other wells are for the reviewer
        ask: {facts: {community_well_ft: 401}}
        expect: {checks: {infiltration_location: {result: staff_decides}}}
      - why: Whether the 400 feet bind a house's runoff is left to staff (§ 445-7.8D(3)(d)[1][b])
        ask: {facts: {community_well_ft: 400, home_or_farm_runoff: true}}
        expect: {checks: {infiltration_location: {result: staff_decides, citations: ["§ 445-7.8D(3)(d)[1][b]"]}}}
      - why: Contaminated soil bars a house's runoff like any other
        ask: {facts: {community_well_ft: 400, home_or_farm_runoff: true, contaminated_soil: true}}
        expect: {checks: {infiltration_location: {result: fail}}}
      - why: The reviewer confirms a wetland's class and edge (§ 445-7.8D(4)(a)[7], [8])
        ask: {facts: {waters: [{kind: susceptible_wetland, setback_ft: 80}]}}
        expect: {checks: {protective_area: {result: pass}, wetland_limits: {result: staff_decides}}}
      - why: A stream has neither
        ask: {facts: {waters: [{kind: stream, setback_ft: 80}]}}
        expect: {checks: {wetland_limits: {result: exempt}}}
      - why: Parking runoff must be pretreated (§ 445-7.8D(3)(f))
        ask: {facts: {infiltration_source: parking_or_road}}
        expect: {checks: {pretreatment: {result: fail}}}
      - why: An older development's stricter figure is kept (§ 445-7.8C)
        ask: {facts: {development: redevelopment, older_standards: true, older_tss_percent: 80, tss_reduction_percent: 60}}
        expect: {checks: {tss: {result: fail}, maintenance_of_effort: {result: staff_decides}}}
      - why: Each discharge point is held to its own peak
        ask: {facts: {peaks: [{point: North, storm_years: 1, pre_cfs: 9, post_cfs: 1}, {point: South, storm_years: 1, pre_cfs: 1, post_cfs: 2}]}}
        expect: {checks: {peak_1yr: {result: fail}}}
      - why: Stormwater maps are finer than erosion maps
        ask: {facts: {erosion_map_scale: 100, stormwater_map_scale: 41, erosion_contour_ft: 5, stormwater_contour_ft: 2}}
        expect: {checks: {erosion_map_scale: {result: pass}, stormwater_map_scale: {result: fail}, erosion_contours: {result: pass}, stormwater_contours: {result: pass}}}
      - why: An off-site facility that nobody is bound to maintain (§ 445-7.8F(2))
        ask: {facts: {off_site: true, off_site_in_place: true, off_site_sized: true}}
        expect: {checks: {off_site: {result: fail}}}
      - why: Saying that nothing is infiltrated counts only if the figures agree
        ask: {facts: {no_infiltration: true, infiltration_area_sqft: 900, contaminated_soil: true}}
        expect: {checks: {infiltration_location: {result: fail}}}

  forfeiture:
    cases:
      - why: A violation that lasts part of one day is one offense
        ask: {first_day: 2027-04-06, last_day: 2027-04-06, earlier_offenses: []}
        expect: {days: 1, min: 50, max: 500}
      - why: Every calendar day is an offense
        ask: {first_day: 2027-03-12, last_day: 2027-03-21, earlier_offenses: []}
        expect: {days: 10, min: 500, max: 5000}
      - why: An earlier offense raises nothing
        ask: {first_day: 2027-04-01, last_day: 2027-04-03, earlier_offenses: [2027-01-10]}
        expect: {days: 3, min: 150, max: 1500}
      - why: The days must be in order
        ask: {first_day: 2027-04-06, last_day: 2027-04-05, earlier_offenses: []}
        expect: {error: {field: last_day}}
