"""Small exports in each vendor's layout. All hold the same four samples, of which the third is lost."""

import numpy as np

TIME = [0.0, 0.01, 0.02, 0.03]
X = [0.25, 0.5, np.nan, 0.75]
Y = [0.5, 0.25, np.nan, 1.0]

PLAIN = "time,x,y\n5.00,0.25,0.5\n5.01,0.5,0.25\n5.02,,\n5.03,0.75,1.0\n"

_TOBII = "P01|Rec1|06.05.2025|12:48:24.868|1080|1920"
TOBII = f"""\
Recording timestamp [ms]|Sensor|Participant name|Recording name|Recording date UTC|Recording start time UTC|\
Recording resolution height [px]|Recording resolution width [px]|Event|Event value|\
Gaze point X [MCS norm]|Gaze point X [DACS px]|Gaze point Y [DACS px]
0||{_TOBII}|RecordingStart||||
200|Eye Tracker|{_TOBII}|||0,9|480|540
205|Mouse|{_TOBII}|||||
210|Eye Tracker|{_TOBII}|||0,9|960,0|270
215||{_TOBII}|KeyboardEvent|"|||
220|Eye Tracker|{_TOBII}|||||
230|Eye Tracker|{_TOBII}|||0,9|1440|1080
""".replace("|", "\t")

GAZEPOINT = """\
MEDIA_ID,TIME(2022/09/19 13:34:49.156),TIMETICK(f=10000000),FPOGX,FPOGY,FPOGV,BPOGX,BPOGY,BPOGV,USER,
0,0.00000,3504312600000,0.1,0.1,1,0.25000,0.50000,1,,
0,0.01000,3504312700000,0.1,0.1,0,0.50000,0.25000,1,go,
0,0.02000,3504312800000,0.1,0.1,1,0.50000,0.25000,0,go,
0,0.03000,3504312900000,0.1,0.1,1,0.75000,1.00000,1,,
"""

EYELINK = """\
** CONVERTED FROM a.edf using edfapi 4.2
** TYPE: EDF_FILE BINARY EVENT SAMPLE TAGGED

MSG|900 DISPLAY_COORDS 0 0 799 599
MSG|901 !CAL Cal coeff:
   16815  266.37  426.48
START|1000 |LEFT|RIGHT|SAMPLES|EVENTS
SAMPLES|GAZE|LEFT|RIGHT|RATE| 100.00|TRACKING|CR|FILTER|2
1000|  190.0|  290.0|  985.0|  210.0|  310.0|  906.0|.....
MSG|1012 4 say "go
1010|   .|   .|    0.0|  400.0|  150.0|  908.0|.C...
1020|   .|   .|    0.0|   .|   .|    0.0|.C.C.
EBLINK R 1020|1020|10
1030|  600.0|  600.0|  985.0|   .|   .|    0.0|...C.
END|1031 |SAMPLES|EVENTS|RES|  35.24|  35.17
""".replace("|", "\t")

PUPIL_CLOUD = """\
section id,recording id,timestamp [ns],gaze detected on surface,\
gaze position on surface x [normalized],gaze position on surface y [normalized],fixation id
s,140c6482-6fa5,1754690230000000000,true,0.25,0.5,
s,140c6482-6fa5,1754690230010000000,true,0.5,0.25,1
s,140c6482-6fa5,1754690230020000000,false,,,
s,140c6482-6fa5,1754690230030000000,true,0.75,1.0,
"""

PUPIL_PLAYER = """\
world_timestamp,world_index,gaze_timestamp,x_norm,y_norm,x_scaled,y_scaled,on_surf,confidence
70.0,0,70.01,0.5,0.75,1,1,True,0.9
70.0,0,70.00,0.25,0.5,1,1,True,0.9
70.03,1,70.01,0.5,0.75,1,1,True,0.9
70.03,1,70.02,0.9,0.9,1,1,True,0.2
70.03,1,70.03,0.75,0.0,1,1,True,0.6
"""

STUDIO = """\
ParticipantName|RecordingDate|RecordingResolution|RecordingTimestamp|LocalTimeStamp|StudioEvent|\
GazePointX (MCSpx)|GazePointX (ADCSpx)|GazePointY (ADCSpx)|ValidityLeft|ValidityRight
P01|2015-03-24|800 x 600|5|10:00:00.005|ImageStart|||||
P01|2015-03-24|800 x 600|10|10:00:00.010||9|200|300|0|0
P01|2015-03-24|800 x 600|20|10:00:00.020||9|400|150|1|3
P01|2015-03-24|800 x 600|25|10:00:00.025||||||
P01|2015-03-24|800 x 600|30|10:00:00.030||9|10|20|2|2
P01|2015-03-24|800 x 600|40|10:00:00.040||9|600|600|4|0
""".replace("|", "\t")

SDK = """\
system_time_stamp,left_gaze_point_on_display_area,left_gaze_point_validity,left_pupil_validity,\
right_gaze_point_on_display_area,right_gaze_point_validity
1000000,"(0.2, 0.5)",1,0,"(0.3, 0.5)",1
1010000,"(0.9, 0.9)",0,1,"[0.5, 0.25]",1
1020000,"(nan, nan)",0,0,"(nan, nan)",0
1030000,"(0.75, 1.0)",1,1,"(nan, nan)",0
"""

SMI = """\
## [Run]
## Subject:|P01
## Calibration Area:|800|600
## Stimulus Dimension [mm]:|400|300
## Head Distance [mm]:|700
##
Time|Type|Trial|L Raw X [px]|L POR X [px]|L POR Y [px]|R POR X [px]|R POR Y [px]|L Event Info
5000000|SMP|1|9.00|190.00|300.00|210.00|300.00|Fixation
5005000|MSG|1|# Message: go
5010000|SMP|1|9.00|0.00|0.00|400.00|150.00|Saccade
5020000|SMP|1|0.00|0.00|0.00|0.00|0.00|Blink
5030000|SMP|1|9.00|600.00|600.00|600.00|600.00|Fixation
""".replace("|", "\t")

ALL = {
    "Tobii Studio": STUDIO,
    "Tobii Pro SDK": SDK,
    "SMI": SMI,
    "CSV": PLAIN,
    "Tobii Pro Lab": TOBII,
    "Gazepoint": GAZEPOINT,
    "EyeLink": EYELINK,
    "Pupil Cloud": PUPIL_CLOUD,
    "Pupil Player": PUPIL_PLAYER,
}


def assert_is_the_sample(gaze):
    np.testing.assert_allclose([gaze.time, gaze.x, gaze.y], [TIME, X, Y], atol=1e-6)
