from swarmlab import BP
from swarmlab.ui import frame, network_page

with frame.page("BP network"):
    network_page.show(BP, sample="gasoline_nir")
