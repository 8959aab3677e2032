from swarmlab import WNN
from swarmlab.ui import frame, network_page

with frame.page("Wavelet network"):
    network_page.show(WNN, sample="piecewise")
